/** The shortest text that reads back as the same 32-bit float, as Unity writes it. */
export function formatFloat(number: number): string {
  const float = Math.fround(number);
  if (!Number.isFinite(float) || float === 0) return formatDouble(float);
  for (let digits = 1; ; digits++) {
    const short = rounded(float, digits);
    if (Math.fround(short) === float) return formatDouble(short);
  }
}

/** A tie goes to the even digit, where toPrecision rounds it away from zero. */
function rounded(number: number, digits: number): number {
  const longer = number.toExponential(digits);
  const isTie = Number(longer) === number && /[02468]\.?5e/.test(longer);
  return Number(isTie ? longer.replace("5e", "e") : number.toPrecision(digits));
}

/** Unity writes plain decimals from 1e-9 up to 1e9, and an exponent beyond. */
export function formatDouble(number: number): string {
  if (number === 0) return Object.is(number, -0) ? "-0" : "0";
  if (!Number.isFinite(number)) return String(number);
  const [mantissa = "", exponent] = Math.abs(number).toExponential().split("e");
  const power = Number(exponent);
  if (power < -9 || power > 9) return number.toExponential();
  if (power >= -6) return String(number);
  return `${number < 0 ? "-" : ""}0.${"0".repeat(-power - 1)}${mantissa.replace(".", "")}`;
}
