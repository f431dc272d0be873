interface Shape<in out T = { a: 1 }> extends Array<{ b: T }> { area(): number }
type Unwrapped<T> = T extends Promise<infer U extends string> ? `${U}!` : [first: T, rest?: T[]];
declare const ambient: unique symbol;
namespace OnlyTypes { export type A = 1; }

abstract class Base<T> implements Iterable<T>, Shape {
  abstract size: number;
  declare readonly kind: 'é中😀';
  [key: string]: unknown;
  protected static count?: number = 0
  private ['computed']!: string;
  pick(a: string): void;
  pick<const U>(this: Base<T>, a?: U, ...rest: Array<Array<U>>): asserts a is U {}
}
class Derived extends Base<number> { override size = 1 }
console.log(`${Base}`, `${Derived}`, new Derived());

const [a, b, c] = [1, 2, 3] as const;
const id = <T,>(value: T): T => value;
const split = (value: number):
  number => value;
function generic() {
  return <T>
    (value: T) => value;
}
const choose = (flag: boolean) => flag ? (a) : b => b;
const typedChoice = (flag: boolean) => flag ? (n): number => n : null;
const compared = () => [a < b, c > a, id<number>(a), a < (b + 1), b >= c, a! / b! / c, new Map<string, () => void>().size];
function separated() {
  let n = a satisfies number
  type Gone = 1
  [n] = [c]
  if (n) type Alone = 1;
  try { null!.x } catch (error: unknown) { return [n, (error as Error).stack!.split('\n')[1].replace(/.*ts/, '')]; }
}
for (const each of [id, split, generic, choose, typedChoice, compared, separated]) console.log(`${each}`);
console.log(split(1), generic()(2), choose(true), typedChoice(true)(4), compared(), separated());
