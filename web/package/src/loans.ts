// The host's objects, for as long as sunfit names them by numbers in Emscripten's tables.

/** An object keeps its number from one loan to the next, so that what the back end has cached for it stays valid. */
export interface Lender {
  /** Returns the number, and what ends the loan. Both refuse anything of another kind. */
  texture(texture: unknown, name: string): Loan;
  buffer(buffer: unknown, name: string): Loan;
}

export interface Loan {
  id: number;
  end(): void;
}

export class Loans {
  readonly #lender: Lender;
  readonly #loans: Loan[] = [];

  constructor(lender: Lender) {
    this.#lender = lender;
  }

  /** Zero for none. */
  add(kind: keyof Lender, object: unknown, name: string): number {
    if (object === undefined || object === null) return 0;
    const loan = this.#lender[kind](object, name);
    this.#loans.push(loan);
    return loan.id;
  }

  /** Takes over the other's. */
  adopt(other: Loans): void {
    while (other.#loans.length > 0) this.#loans.push(other.#loans.pop()!);
  }

  /** Gives `call` a list whose loans last until it returns, unless it has them adopted. */
  during<Result>(call: (loans: Loans) => Result): Result {
    const loans = new Loans(this.#lender);
    try {
      return call(loans);
    } finally {
      loans.end();
    }
  }

  end(): void {
    while (this.#loans.length > 0) this.#loans.pop()!.end();
  }
}
