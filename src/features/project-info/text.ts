import { stemOf } from "../../common/asset-path.ts";
import { showName } from "../../common/show-name.ts";
import { estimateTokens, plural } from "../../common/text-budget.ts";
import type { ProjectInfo } from "./read-info.ts";

const tokenBudget = 580;
/** Nearly every project has these, so they are named last. */
const usualPackages =
  /^com\.unity\.(?:ide\.|collab-proxy|test-framework|feature\.|toolchain\.|sysroot|multiplayer\.center|ugui|timeline|visualscripting)/;

interface List {
  heading: string;
  items: string[] | undefined;
}

/** The longest lists are cut until the whole fits the budget. */
export function projectInfoText(info: ProjectInfo): string {
  const { unityVersion, productName, renderPipeline, inputSystem, serializationMode, size, absentPackages } = info;
  const kinds = Object.entries(size.byKind).flatMap(([kind, count]) =>
    count > 0 ? plural(count, kind.slice(0, -1)) : [],
  );
  const megabytes = (size.bytes / 1e6).toFixed(size.bytes < 1e7 ? 1 : 0);
  const top = [
    `${productName ? `${showName(productName, 40)}, ` : ""}Unity ${unityVersion?.slice(0, 30) ?? "of an unknown version"}, from files`,
    `Render pipeline: ${renderPipeline?.slice(0, 80) ?? "unknown"}. Input: ${inputSystem ?? "unknown"}. Serialization: ${serializationMode ?? "unknown"}.`,
    `${plural(size.files, "file")}, ${megabytes} MB${kinds.length > 0 ? `: ${kinds.join(", ")}` : ""}`,
  ];
  const lists = listsOf(info, absentPackages > 0 ? `Packages (${absentPackages} not on disk)` : "Packages");
  for (let allowance = tokenBudget; ; allowance -= 5) {
    const text = [...top, ...lists.map((list) => listLine(list, allowance))].join("\n");
    if (allowance <= 0 || estimateTokens(text) <= tokenBudget) return text;
  }
}

function listsOf(
  { buildScenes, assemblies, packages, tags, layers, warnings }: ProjectInfo,
  packagesHeading: string,
): List[] {
  const rank = (name: string): number => Number(usualPackages.test(name));
  const lists = [
    {
      heading: "Build scenes",
      items: buildScenes?.map(
        ({ path, enabled, missing }) =>
          `${showName(stemOf(path), 40)}${missing ? " (missing)" : enabled ? "" : " (off)"}`,
      ),
    },
    {
      heading: "Assemblies (scripts)",
      items: assemblies.map(({ name, scripts }) => `${showName(name, 60)} ${scripts}`),
    },
    {
      heading: packagesHeading,
      items: packages
        ?.toSorted((a, b) => rank(a.name) - rank(b.name))
        .map(
          ({ name, version }) =>
            `${showName(name.replace(/^com\.unity\./, ""), 60)}${/^\d[\w.-]{0,20}$/.test(version) ? ` ${version}` : ""}`,
        ),
    },
    { heading: "Tags", items: tags?.map((tag) => showName(tag, 40)) },
    { heading: "Layers", items: layers?.map(({ index, name }) => `${index} ${showName(name, 40)}`) },
  ];
  const unread = warnings.map((warning) => showName(warning.replace(/^ProjectSettings\//, ""), 120));
  return unread.length > 0 ? [...lists, { heading: "Not read", items: unread }] : lists;
}

function listLine({ heading, items }: List, allowance: number): string {
  if (!items) return `${heading}: unknown`;
  const shown: string[] = [];
  let left = allowance;
  for (const item of items) {
    left -= estimateTokens(`${item}, `);
    if (left < 0) break;
    shown.push(item);
  }
  if (shown.length < items.length) shown.push(`${items.length - shown.length} more`);
  return `${heading}: ${shown.join(", ") || "none"}`;
}
