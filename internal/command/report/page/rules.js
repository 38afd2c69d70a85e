// @ts-check

/** The Rules tab. @param {TableInfo} info @returns {View} */
function rulesView(info) {
  const {fields = [], asserts = [], sections = []} = info.rulebook;
  const members = info.columns.flatMap((column, i) => [{...column, isField: false}, ...fields.filter(field => field.column === i).map(field => ({...field, isField: true}))]);
  const columns = figureTable([say('Column'), say('Type'), say('What it takes')], members, member => [
    h(member.isField ? 'span' : 'strong', {}, member.name), h('code', {}, member.type),
    [member.doc && h('p', {}, member.doc), h('p', 'soft', sentences(member.rules))]]);
  return {
    element: h('div', {class: 'picked', 'data-scroll': 'columns'}, card(say('Columns'), null, columns),
      asserts.length > 0 && card(say('Rules for each row'), null, figureTable([say('This must be true'), say('The message if it is not'), say('Set at')], asserts,
        ({that, message, place}) => [h('code', 'wraps', that), h('span', 'soft', message), h('span', 'soft', place)])),
      sections.map(({title, rules}) => card(title, null, h('ul', {}, rules.map(rule => h('li', {}, prose(rule))))))),
  };
}
