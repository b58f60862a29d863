import { createHash } from "node:crypto";
import { someNames } from "../../common/more-lines.ts";
import { plural } from "../../common/text-budget.ts";
import { changeKinds } from "../../scene/diff/changes.ts";
import { foldedText, kindWords, reachSentences, statusText } from "../../scene/diff/labels.ts";
import type { DiffReport, FileReport } from "../../scene/diff/report.ts";
import type { PageData, PageFile, PageObject } from "./page/data.ts";
import * as pageScript from "./page/script.js";
import { pageStyle } from "./page/style.ts";
import { byObject, tableRows } from "./table-rows.ts";

/** One page that needs nothing else. Its policy lets only its own script and style run, and lets it load nothing. */
export function reportHtml(report: DiffReport): string {
  const script = `${Object.values(pageScript).join("\n")}\n${pageScript.startPage.name}();`;
  const allowed = (source: string): string => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
  const policy = `default-src 'none'; script-src ${allowed(script)}; style-src ${allowed(pageStyle)}; base-uri 'none'; form-action 'none'`;
  // With no "<" in it, no name can end the element that holds the data.
  const data = JSON.stringify(pageData(report)).replaceAll("<", "\\u003c");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Changes</title>
<style>${pageStyle}</style>
</head>
<body>
<header>
<div class="title"><h1 id="range"></h1><p id="headline"></p></div>
<input id="filter" type="search" aria-label="Filter" placeholder="Filter by file, object, property or value" autocomplete="off" spellcheck="false">
<button id="theme" type="button">Light or dark</button>
<div id="kinds" role="group" aria-label="Show only these kinds of change"></div>
<p id="matches" role="status"></p>
</header>
<nav aria-label="Files"><ul id="files"></ul>
<p class="keys"><span><kbd>/</kbd> filter</span> <span><kbd>j</kbd> <kbd>k</kbd> changes</span> <span><kbd>n</kbd> <kbd>p</kbd> files</span> <span><kbd>↑</kbd> <kbd>↓</kbd> <kbd>←</kbd> <kbd>→</kbd> tree</span> <span><kbd>v</kbd> values</span></p>
</nav>
<main id="main"><noscript>This page needs JavaScript. <code>sceneward diff --format markdown</code> does not.</noscript></main>
<script id="data" type="application/json">${data}</script>
<script>${script}</script>
</body>
</html>`;
}

function pageData({ from, to, summary, files, notes, omitted }: DiffReport): PageData {
  const folded = foldedText(summary.folded);
  return {
    from,
    to,
    headline:
      summary.files === 0
        ? "No file differs"
        : `${plural(summary.changes, "change")} in ${plural(summary.files, "file")}`,
    kinds: changeKinds.flatMap((kind) => {
      const count = summary.byKind[kind];
      return count ? { kind, label: plural(count, ...kindWords[kind]) } : [];
    }),
    notes: [
      ...notes,
      ...(summary.notCompared > 0 ? [`${plural(summary.notCompared, "file")} could not be compared by object.`] : []),
      ...(folded && summary.files > 1 ? [`Folded away: ${folded}.`] : []),
      ...(omitted > 0
        ? [`${plural(omitted, "more entry is", "more entries are")} past the limit that was given.`]
        : []),
    ],
    files: files.map(pageFile),
  };
}

function pageFile(file: FileReport): PageFile {
  const { path, status, totalChanges, diff, notCompared } = file;
  const folded = foldedText(file.folded, file.versionFields);
  return {
    path,
    status,
    statusText: statusText(file, String),
    totalChanges,
    warning: notCompared && `Not compared: ${notCompared}`,
    notes: [
      ...reachSentences(file.reaches, (paths) => someNames(paths, 30)),
      ...(folded ? [`Folded away: ${folded}.`] : []),
    ],
    diff,
    objects: pageObjects(file),
  };
}

/** The hierarchy, and after it the objects that are no GameObjects, such as a scene's settings. */
function pageObjects({ changes, tree = [], totalChanges }: FileReport): PageObject[] {
  // The tree counts a file's changes from its first, which a page of them may lack.
  const hierarchy = changes.length === totalChanges ? tree : [];
  const inTree = new Set(hierarchy.flatMap((row) => row.changes ?? []));
  const others = byObject(changes.filter((_, index) => !inTree.has(index))).map((group): PageObject => {
    const mark = group.map(({ kind }) => kind).find((kind) => kind === "added" || kind === "deleted");
    return { name: group[0]?.object ?? "", depth: 0, mark, rows: tableRows(group) };
  });
  const objects = hierarchy.map(({ changes: indexes, ...row }) => ({
    ...row,
    rows: indexes && tableRows(indexes.flatMap((index) => changes[index] ?? [])),
  }));
  return [...objects, ...others];
}
