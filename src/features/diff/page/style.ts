export const pageStyle = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f5f6f8, #111418);
  --card: light-dark(#fff, #191d23);
  --text: light-dark(#1c2128, #e3e7ec);
  --faint: light-dark(#5d6673, #99a3b0);
  --line: light-dark(#dde1e6, #2e353f);
  --hover: light-dark(#eff2f6, #222831);
  --band: light-dark(#f3f5f7, #20252d);
  --green: light-dark(#14702f, #63d387);
  --red: light-dark(#b4232c, #ff9089);
  --blue: light-dark(#0b5cc4, #7db7ff);
  --amber: light-dark(#855700, #e8bb55);
  --old: light-dark(#fdeeee, #372326);
  --new: light-dark(#e8f7ec, #1b3224);
  --mono: 12.5px/20px ui-monospace, "SF Mono", "Cascadia Mono", Consolas, monospace;
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  margin: 0; height: 100vh; display: grid; grid-template: auto minmax(0, 1fr) / 264px minmax(0, 1fr);
  background: var(--page); color: var(--text); font: 14px/20px system-ui, sans-serif;
}
h1, h2, p, ul { margin: 0; padding: 0; }
:focus-visible { outline: 2px solid var(--blue); outline-offset: -2px; border-radius: 6px; }
.added, .componentAdded { --tone: var(--green); }
.deleted, .componentRemoved { --tone: var(--red); }
.renamed, .moved, .reordered { --tone: var(--blue); }
.changed, .modified { --tone: var(--amber); }

header {
  grid-column: 1 / -1; display: flex; flex-wrap: wrap; align-items: center; gap: 10px 12px; padding: 14px 20px 12px;
  background: var(--card); border-bottom: 1px solid var(--line);
}
.title { flex: 1 1 calc(100% - 480px); min-width: 220px; display: flex; flex-wrap: wrap; align-items: baseline; gap: 2px 14px; }
h1 { font-size: 18px; line-height: 26px; overflow-wrap: anywhere; }
.arrow, #headline, #matches { color: var(--faint); font-weight: 400; }
input, button { font: inherit; color: inherit; background: var(--card); border: 1px solid var(--line); border-radius: 6px; padding: 5px 10px; }
input { flex: 0 1 330px; min-width: 0; background: var(--page); }
button { cursor: pointer; }
button:hover { background: var(--hover); }
#kinds { display: flex; flex-wrap: wrap; gap: 6px; }
.chip { padding: 2px 10px; border-radius: 13px; font-size: 13px; }
.chip::before { content: ""; display: inline-block; width: 8px; height: 8px; margin-right: 6px; border-radius: 50%; background: var(--tone); }
.chip[aria-pressed="true"] { background: var(--tone); border-color: var(--tone); color: var(--card); }
.chip[aria-pressed="true"]::before { background: var(--card); }
.chip:focus-visible { outline-offset: 1px; border-radius: 13px; }

nav { display: flex; flex-direction: column; min-height: 0; }
nav ul { flex: 1; overflow: auto; padding: 16px 0 8px 12px; list-style: none; }
nav a { display: grid; grid-template-columns: minmax(0, 1fr) auto; column-gap: 8px; padding: 5px 8px; border-radius: 6px; color: inherit; text-decoration: none; }
nav a:hover { background: var(--line); }
nav bdi { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
nav .folder { grid-column: 1 / -1; font-size: 12px; line-height: 16px; }
nav .count { grid-area: 1 / 2; color: var(--tone); font-size: 12px; font-weight: 600; }
.folder { color: var(--faint); font-weight: 400; }
.keys { padding: 10px 8px 12px 20px; color: var(--faint); font-size: 12px; line-height: 22px; }
.keys span { margin-right: 8px; white-space: nowrap; }
kbd { padding: 0 4px; border: 1px solid var(--line); border-radius: 4px; background: var(--card); font: inherit; }

main { overflow: auto; padding: 0 20px 40px 16px; }
main > .note { padding: 12px 2px 0; }
section { margin-top: 16px; background: var(--card); border: 1px solid var(--line); border-radius: 8px; overflow: clip; }
h2 { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; justify-content: space-between; gap: 2px 16px; padding: 9px 14px; background: var(--card); font-size: 14px; overflow-wrap: anywhere; }
h2:not(:last-child) { box-shadow: 0 1px var(--line); }
.status { color: var(--tone); font-size: 13px; font-weight: 500; }
.note { padding: 7px 14px; color: var(--faint); font-size: 13px; overflow-wrap: anywhere; }
section .note + .note { padding-top: 0; }
section .note:not(:last-child) { padding-bottom: 2px; }
.warning { color: var(--red); }

.tree { padding-bottom: 8px; }
.item {
  --indent: calc(14px + var(--depth) * 18px); content-visibility: auto;
  background: repeating-linear-gradient(90deg, var(--line) 0 1px, transparent 0 18px) 19px 0 / calc(var(--depth) * 18px) 100% no-repeat;
  contain-intrinsic-block-size: auto calc(26px + var(--rows, 0) * 24px);
}
.item:focus-visible { background-color: var(--hover); }
.has-changes { padding-bottom: 3px; box-shadow: inset 3px 0 var(--tone, var(--amber)); }
.head { padding: 3px 14px 3px var(--indent); color: var(--faint); overflow-wrap: anywhere; scroll-margin: 80px 0 120px; }
.head::before { content: ""; display: inline-block; width: 6px; height: 6px; margin: 0 10px 2px 2px; }
[aria-expanded] > .head { cursor: pointer; }
[aria-expanded] > .head:hover { background: var(--hover); }
[aria-expanded] > .head::before { border: solid var(--faint); border-width: 0 1.5px 1.5px 0; rotate: -45deg; }
[aria-expanded="true"] > .head::before { rotate: 45deg; }
.has-changes > .head { color: var(--text); font-weight: 600; }
.item.added > .head, .item.deleted > .head { color: var(--tone); }
.item.deleted .name { text-decoration: line-through; }
.item .name { white-space: pre-wrap; }
.item .name:empty::before { content: "(no name)"; font-style: italic; }
.folded > .head { font-size: 13px; font-style: italic; }
.tag { padding: 0 6px; border: 1px solid var(--line); border-radius: 9px; color: var(--faint); font-size: 11px; font-weight: 400; white-space: nowrap; }
.head .tag { margin-left: 8px; }

.row { display: grid; grid-template-columns: minmax(0, 1.6fr) minmax(0, 1fr) minmax(0, 1fr); gap: 4px; padding: 1px 14px 1px 0; }
.columns { padding-top: 8px; color: var(--faint); font-size: 11px; font-weight: 600; letter-spacing: .05em; text-transform: uppercase; }
.columns span { padding-left: 8px; }
.columns :first-child { padding-left: 14px; }
.what { margin-left: calc(var(--indent) + 18px); padding: 1px 8px; border-radius: 4px; background: var(--band); font-size: 13px; overflow-wrap: anywhere; }
.event { color: var(--tone); font-weight: 500; }
.component { color: var(--faint); }
.property, .value { font: var(--mono); }
.value { padding: 1px 8px; border-radius: 4px; white-space: pre-wrap; overflow-wrap: anywhere; }
.old { background: var(--old); }
.new { background: var(--new); }
.absent { background: var(--band); color: var(--faint); font: italic 13px/20px system-ui, sans-serif; }
.swatch {
  display: inline-block; width: 26px; height: 14px; margin-right: 8px; vertical-align: -2px; border-radius: 3px; box-shadow: 0 0 0 1px #80808080;
  background: linear-gradient(var(--color), var(--color)), repeating-conic-gradient(#bbb 0 25%, #fff 0 50%) 0 0 / 8px 8px;
  background-clip: border-box, content-box; padding: 1px;
}
summary, .rest { margin-left: calc(var(--indent) + 26px); width: fit-content; color: var(--faint); font-size: 12px; }
summary { cursor: pointer; }
details .what { margin-left: calc(var(--indent) + 36px); }
.lines { margin: 0; padding: 6px 0; font: var(--mono); white-space: pre-wrap; overflow-wrap: anywhere; tab-size: 4; }
.lines span { display: block; padding: 0 14px; }
.hunk { color: var(--faint); }

@media (max-width: 800px) {
  body { display: block; height: auto; }
  nav ul { max-height: 30vh; padding-right: 12px; }
  .keys { display: none; }
  main { overflow: visible; padding: 0 8px 24px; }
  .item { --indent: calc(8px + var(--depth) * 8px); background: none; }
}
@media print {
  body { display: block; height: auto; }
  nav, input, #theme { display: none; }
  .item { content-visibility: visible; }
}
`;
