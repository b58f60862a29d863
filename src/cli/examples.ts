/** Each tool's flags in a typical call on the example project, for its help and its reference entry. */
export const examples: Record<string, string> = {
  ping: "",
  compile: "",
};
