// True values in BigInt fixed point. It shares no constant or reduction with the code under test: arguments are
// halved and results squared, and inverse functions refine the engine's own guess to about 150 bits.

const abs = (n: bigint): bigint => (n < 0n ? -n : n);
const getBitLength = (n: bigint): number => abs(n).toString(2).length;

/** A finite double as mantissa * 2^exponent. */
export function decomposeDouble(x: number): { mantissa: bigint; exponent: number } {
  const [bits] = new BigUint64Array(Float64Array.of(Math.abs(x)).buffer);
  const biased = Number(bits >> 52n);
  const mantissa = BigInt.asUintN(52, bits) + (biased === 0 ? 0n : 1n << 52n);
  return { mantissa: x < 0 ? -mantissa : mantissa, exponent: Math.max(biased, 1) - 1075 };
}

/** Arithmetic on integer multiples of 2^-precision. */
export class Reference {
  readonly one: bigint;
  readonly #precision: bigint;

  constructor(precision: number) {
    this.#precision = BigInt(precision);
    this.one = 1n << this.#precision;
  }

  from(x: number): bigint {
    const { mantissa, exponent } = decomposeDouble(x);
    return mantissa << (BigInt(exponent) + this.#precision);
  }

  exp(x: bigint): bigint {
    const { terms, halvings } = this.#computeTaylorTerms(x);
    let value = terms.reduce((sum, term) => sum + term);
    for (let i = 0; i < halvings; i++) value = this.#multiply(value, value);
    return value;
  }

  log(x: bigint): bigint {
    // oxlint-disable-next-line retick/deterministic -- only a first guess, which the last line corrects
    const guess = this.from(Math.log(this.#toNumber(x)));
    const power = this.exp(guess);
    return guess + 2n * this.#divide(x - power, x + power);
  }

  pow(x: bigint, y: bigint): bigint {
    return this.exp(this.#multiply(y, this.log(x)));
  }

  sin(x: bigint): bigint {
    return this.#computeSinCos(x).sin;
  }

  cos(x: bigint): bigint {
    return this.#computeSinCos(x).cos;
  }

  tan(x: bigint): bigint {
    const { sin, cos } = this.#computeSinCos(x);
    return this.#divide(sin, cos);
  }

  atan2(y: bigint, x: bigint): bigint {
    // oxlint-disable-next-line retick/deterministic -- only a first guess, which the last line corrects
    const guess = this.from(Math.atan2(this.#toNumber(y), this.#toNumber(x)));
    const { sin, cos } = this.#computeSinCos(guess);
    return guess + this.#divide(y * cos - x * sin, x * cos + y * sin);
  }

  atan(x: bigint): bigint {
    return this.atan2(x, this.one);
  }

  asin(x: bigint): bigint {
    return this.atan2(x, computeSquareRoot(this.one * this.one - x * x));
  }

  acos(x: bigint): bigint {
    return this.atan2(computeSquareRoot(this.one * this.one - x * x), x);
  }

  hypot(x: bigint, y: bigint): bigint {
    return computeSquareRoot(x * x + y * y);
  }

  /** The distance from `value` to `expected`, in ulp of the double at `expected`. */
  computeUlpDistance(value: number, expected: bigint): number {
    const ulpBit = Math.max(getBitLength(expected) - 53, Number(this.#precision) - 1074);
    return Number(abs(this.from(value) - expected) >> BigInt(ulpBit - 10)) / 1024;
  }

  #computeSinCos(x: bigint): { sin: bigint; cos: bigint } {
    const { terms, halvings } = this.#computeTaylorTerms(x);
    const sums = [0n, 0n, 0n, 0n];
    for (const [n, term] of terms.entries()) sums[n % 4] += term;
    let cos = sums[0] - sums[2];
    let sin = sums[1] - sums[3];
    for (let i = 0; i < halvings; i++)
      [cos, sin] = [this.#multiply(cos + sin, cos - sin), this.#multiply(2n * cos, sin)];
    return { sin, cos };
  }

  /** Every r^n / n! that is not zero, where r is x halved until it is small. */
  #computeTaylorTerms(x: bigint): { terms: bigint[]; halvings: number } {
    const halvings = Math.max(0, getBitLength(x) - Number(this.#precision) + 12);
    const r = x >> BigInt(halvings);
    const terms = [];
    for (let term = this.one; term !== 0n; term = this.#multiply(term, r) / BigInt(terms.length)) terms.push(term);
    return { terms, halvings };
  }

  #multiply(a: bigint, b: bigint): bigint {
    return (a * b) >> this.#precision;
  }

  #divide(a: bigint, b: bigint): bigint {
    return (a << this.#precision) / b;
  }

  #toNumber(x: bigint): number {
    return Number(`${(x * BigInt(`1${'0'.repeat(350)}`)) >> this.#precision}e-350`);
  }
}

function computeSquareRoot(n: bigint): bigint {
  if (n === 0n) return 0n;
  let root = 1n << BigInt((getBitLength(n) >> 1) + 1);
  for (let next = (root + n / root) >> 1n; next < root; next = (root + n / root) >> 1n) root = next;
  return root;
}
