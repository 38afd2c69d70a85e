/** The data is not a whole and sound snapshot. */
export class DamagedError extends Error {
  constructor(cause: string) {
    super(`damaged snapshot: ${cause}`);
    this.name = "DamagedError";
  }
}

/** The snapshot is sound, but was made for other tables, for another target, or in another format. */
export class MismatchError extends Error {
  constructor(cause: string) {
    super(`the snapshot does not fit this program: ${cause}`);
    this.name = "MismatchError";
  }
}
