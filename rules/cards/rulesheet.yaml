version: 1
go: {package: carddata, out: ../../generated/carddata}

enums:
  resource: [fandom, trend, composure]
  side:
    doc: A player, as seen by the one who controls a card.
    values: [you, opponent]
  act:
    gain: {doc: Changes a resource at once. A negative amount is a loss.}
    damage: {doc: Takes Composure from the opponent after two more passes.}
    draw: {doc: Draws cards.}
    return_target: {doc: Returns the card's target from your discard pile to your hand.}
    counter_top: {doc: Counters the card that was on top of the stack.}
  test:
    casts_at_least: {doc: You have cast this many cards this turn.}
    has_at_least: {doc: A player has this much of a resource.}
    caused_by: {doc: A card of this type set the trigger off.}
  confidence: [high, assumed]

structs:
  quantity:
    resource: resource
    amount: {type: int, minimum: -1000000, maximum: 1000000}
    side: {type: side, default: you}
  damage: {amount: {type: int, minimum: 1, maximum: 1000000}}
  count: {cards: {type: int, minimum: 1, maximum: 100}}
  cause: {card_type: ref<card_types>}

tables:
  card_types:
    source: sheets/card_types.csv
    row: CardType
    key: id
    columns:
      id: string
      name: {type: string, unique: true}
      stays: {type: bool, doc: "A card of this type resolves into play, and not into the discard pile."}
      responds: {type: bool, doc: A card of this type may be cast whenever its player has priority.}
      confidence: confidence

  cards:
    source: sheets/cards.csv
    row: Card
    key: id
    columns:
      id: {type: string, pattern: "^[a-z0-9_-]+$", maxLength: 40, doc: What a player types.}
      name: {type: string, unique: true, maxLength: 30}
      type: ref<card_types>
      cost: {type: int, minimum: 0, maximum: 1000000, doc: In Fandom.}
      confidence: confidence
    assert:
      - that: any(tables.effects, .card == id)
        message: The card does nothing; give it a row in effects.csv.

  effects:
    source: sheets/effects.csv
    row: Effect
    key: [card, order]
    columns:
      card: ref<cards>
      order: {type: int, minimum: 1}
      trigger: {type: "ref<triggers>?", doc: "Without one, the effect happens when the card resolves."}
      act: act
      value:
        type: union
        by: act
        to: {gain: quantity, damage: damage, draw: count, return_target: null, counter_top: null}
      condition: {type: "ref<conditions>?", doc: The effect is skipped unless this holds when its turn comes.}
      confidence: confidence
    index: [card]
    assert:
      - that: order == 1 || any(tables.effects, .card == card && .order == order - 1)
        message: A card's effects are numbered 1, 2, 3 with no gap.
      - that: trigger == nil || trigger.card == card
        message: The trigger belongs to another card.
      - that: trigger == nil || act not in ["return_target", "counter_top"]
        message: A trigger has no target, so it can neither return nor counter a card.
      - that: act != "return_target" || none(tables.effects, .card == card && .act == act && .order < order)
        message: A card has one target, and an earlier effect has already returned it.
      - that: act != "counter_top" || card.type.responds
        message: Only a response can be cast onto the stack, so only a response can counter.
      - that: trigger != nil || condition?.test != "caused_by"
        message: A caused_by condition asks what set a trigger off, so the effect needs a trigger.
      - that: trigger == nil || condition?.test != "caused_by" || condition.value.card_type in trigger.causes
        message: No card of the condition's type sets this trigger off, so the effect would never happen.

  conditions:
    source: sheets/conditions.csv
    row: Condition
    key: id
    used: true
    columns:
      id: string
      test: test
      value: {type: union, by: test, to: {casts_at_least: count, has_at_least: quantity, caused_by: cause}}
      confidence: confidence

  triggers:
    source: sheets/triggers.csv
    row: Trigger
    key: id
    columns:
      id: string
      card: ref<cards>
      side: {type: side, doc: Whose gain sets it off.}
      gains: resource
      causes: {type: list<ref<card_types>>, minItems: 1, uniqueItems: true, doc: The gain must come from a card of one of these types.}
      per_turn: {type: int?, minimum: 1, doc: How often each copy in play may be set off in a turn.}
      confidence: confidence
    index: [card]
    assert:
      - that: card.type.stays
        message: A trigger works while its card is in play, and a card of this type does not stay there.
      - that: any(tables.effects, .trigger == id)
        message: The trigger does nothing; name it in a row of effects.csv.

  decks:
    source: sheets/decks.csv
    row: Deck
    key: id
    columns:
      id: string
      name: {type: string, unique: true}
      confidence: confidence
    assert:
      - that: sum(filter(tables.deck_cards, .deck == id), .copies) == tables.settings.deck_size
        message: The deck's copies in deck_cards.csv must add up to deck_size.

  deck_cards:
    source: sheets/deck_cards.csv
    row: DeckCard
    key: [deck, card]
    columns:
      deck: ref<decks>
      card: ref<cards>
      copies: {type: int, minimum: 1, maximum: 10000}
      confidence: confidence
    index: [deck]

  seats:
    source: sheets/seats.csv
    row: Seat
    key: player
    columns:
      player: {type: int, minimum: 1, maximum: 2}
      name: {type: string, unique: true, maxLength: 20}
      deck: ref<decks>
      confidence: confidence

  settings:
    source: sheets/settings.csv
    row: Settings
    layout: constants
    extraColumns: ignore
    columns:
      winning_trend: {type: int, minimum: 1, maximum: 1000000000}
      starting_composure: {type: int, minimum: 1, maximum: 1000000000}
      losing_composure: {type: int, minimum: 0}
      deck_size: {type: int, minimum: 1, maximum: 10000}
      opening_hand: {type: int, minimum: 0}
      draws_per_turn: {type: int, minimum: 0, maximum: 100}
      fandom_per_turn: {type: int, minimum: 0, maximum: 1000, doc: A turn sets Fandom to this times the turns that its player has had.}
      empty_deck_loses: bool
      trigger_limit: {type: int, minimum: 1, maximum: 1000, doc: The most triggers that one cast can set off.}
    assert:
      - that: len(tables.seats) == 2
        message: seats.csv needs a row for player 1 and one for player 2.
      - that: opening_hand <= deck_size
        message: A deck must hold the opening hand.
      - that: "!empty_deck_loses || opening_hand > deck_size || opening_hand + draws_per_turn <= deck_size"
        message: The first turn's draw would find the deck empty, so whoever goes first would lose before any play.
      - that: losing_composure < starting_composure
        message: The players would start the game beaten.
