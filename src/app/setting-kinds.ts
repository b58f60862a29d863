import { isIPv6 } from "node:net";

/** What a setting may be. A value is text from a flag or the environment, or JSON from the file. */
export interface Kind<T> {
  expected: string;
  /** Undefined for a value that is not of this kind. */
  parse(value: unknown): T | undefined;
}

export function wholeNumber(most: number): Kind<number> {
  return {
    expected: `a whole number from 0 to ${most}`,
    parse: (value) =>
      typeof value !== "object" && /^\s*\d+\s*$/.test(String(value)) && Number(value) <= most
        ? Number(value)
        : undefined,
  };
}

export function oneOf<T extends string>(choices: readonly T[]): Kind<T> {
  return {
    expected: `one of ${choices.join(", ")}`,
    parse: (value) => choices.find((choice) => typeof value === "string" && choice === value.trim().toLowerCase()),
  };
}

export const port = wholeNumber(65535);

export const truth: Kind<boolean> = {
  expected: "true or false",
  parse: (value) => (typeof value === "boolean" ? value : undefined),
};

export const absolutePath: Kind<string> = {
  expected: "an absolute path, as the Editor's machine writes it",
  parse: (value) => (typeof value === "string" && /^([A-Za-z]:)?[\\/]/.test(value) ? value : undefined),
};

export const hostName: Kind<string> = {
  expected: "a host name or an IP address, with no scheme or port",
  parse(value) {
    const name = typeof value === "string" ? value.trim().replace(/^\[(.*)\]$/, "$1") : "";
    return /^\w[\w.-]*$/.test(name) || isIPv6(name) ? name : undefined;
  },
};

export const hostNames: Kind<string[]> = {
  expected: "host names or IP addresses, with no scheme or port",
  parse(value) {
    const given: unknown = typeof value === "string" ? value.split(",") : value;
    const names = Array.isArray(given) ? given.map(hostName.parse) : [undefined];
    return names.every((name) => name !== undefined) ? names : undefined;
  },
};
