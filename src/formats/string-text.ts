/** Any text as a YAML scalar on one line, for documents that are made only to be read. */
export function stringText(text: string): string {
  return /^(?:[\w<][\w.()<>[\]/ -]*(?<! ))?$/.test(text) ? text : JSON.stringify(text);
}
