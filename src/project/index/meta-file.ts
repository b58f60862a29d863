export interface MetaFacts {
  guid?: string;
  /** It describes a folder. */
  folder?: true;
  labels?: string[];
  /** It holds references of its own, such as a model's remapped materials. */
  refers?: true;
}

export function readMeta(text: string): MetaFacts {
  const facts: MetaFacts = {};
  const own = /^["']?guid["']?[ \t]*:\s*["']?([0-9a-fA-F]{32})\b/m.exec(text);
  // Copied, since V8 would keep the whole text alive for a slice of it.
  if (own?.[1]) facts.guid = Buffer.from(own[1], "hex").toString("hex");
  if (/^folderAsset:[ \t]*(yes|true|1)\b/m.test(text)) facts.folder = true;
  if (/[,{]\s*guid:/.test(text)) facts.refers = true;
  const labels = labelsOf(text);
  if (labels.length > 0) facts.labels = labels;
  return facts;
}

function labelsOf(text: string): string[] {
  const found = /^labels:[ \t]*(?:\[(.*)\]|((?:[\r\n]+[ \t]*- .*)+))/m.exec(text);
  const items = found?.[1]?.split(",") ?? found?.[2]?.split(/[\r\n]+[ \t]*- /) ?? [];
  return items.map(unquote).filter((label) => label !== "");
}

/** A YAML scalar that stands on one line. */
export function unquote(raw: string): string {
  const text = raw.trim();
  if (text.startsWith("'")) return text.replace(/^'|'$/g, "").replaceAll("''", "'");
  if (!text.startsWith('"')) return text;
  return text
    .replace(/^"|"$/g, "")
    .replace(/\\(?:x([0-9a-f]{2})|u([0-9a-f]{4})|(.))/gi, (_, short, long, plain) =>
      plain ? plain : String.fromCharCode(Number.parseInt(short ?? long, 16)),
    );
}
