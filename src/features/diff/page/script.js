/*
 * The review page's script. html.ts writes the source of every export into the page, so this file holds only exported
 * functions, and imports only types. Text from the project goes into text nodes and nowhere else.
 */

/**
 * @import { PageData, PageFile, PageObject } from "./data.ts"
 * @import { TableRow } from "../table-rows.ts"
 *
 * @typedef {object} TreeNode
 * @property {PageObject} object
 * @property {string} path In lower case, with its file's, for the filter.
 * @property {TreeNode[]} children
 * @property {TableRow[]} rows Those that pass the filter.
 * @property {boolean} isShown It has such rows, or something below it has.
 *
 * @typedef {{ words: string[], kinds: Set<string> }} Filter
 * @typedef {{ file: PageFile, roots: TreeNode[], section: HTMLElement, tree: HTMLElement, link: HTMLElement }} FileView
 */

export function startPage() {
  /** @type {PageData} */
  const data = JSON.parse(byId("data").textContent ?? "");
  const input = /** @type {HTMLInputElement} */ (byId("filter"));
  const kinds = new Set();
  document.title = `Changes from ${data.from} to ${data.to}`;
  byId("range").append(element("bdi", "", data.from), element("span", "arrow", " → "), element("bdi", "", data.to));
  byId("headline").textContent = data.headline;
  for (const note of data.notes) byId("main").append(element("p", "note", note));
  const views = data.files.map(fileView);

  const refresh = () => {
    const filter = { words: input.value.toLowerCase().split(/\s+/).filter(Boolean), kinds };
    const shown = views.filter((view) => showFile(view, filter)).length;
    const count = shown === 0 ? "Nothing matches." : `${shown} of ${views.length} files match.`;
    byId("matches").textContent = isActive(filter) ? count : "";
  };
  for (const { kind, label } of data.kinds) {
    const chip = element("button", `chip ${kind}`, label);
    chip.ariaPressed = "false";
    chip.addEventListener("click", () => {
      if (!kinds.delete(kind)) kinds.add(kind);
      chip.ariaPressed = String(kinds.has(kind));
      refresh();
    });
    byId("kinds").append(chip);
  }
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, 120);
  });
  input.addEventListener("keydown", ({ key }) => {
    if (key !== "Enter" && key !== "ArrowDown") return;
    clearTimeout(timer);
    refresh();
    step(".item.has-changes", 1);
  });
  byId("theme").addEventListener("click", switchTheme);
  document.addEventListener("keydown", onKey);
  refresh();
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

/** @type {(file: PageFile, index: number) => FileView} */
export function fileView(file, index) {
  const cut = file.path.lastIndexOf("/") + 1;
  const [folder, name] = [file.path.slice(0, cut), file.path.slice(cut)];
  const heading = element("h2", "", element("bdi", "path", element("span", "folder", folder), name));
  heading.append(element("span", `status ${file.status}`, file.statusText));
  heading.tabIndex = -1;
  const section = element("section", "", heading);
  if (file.warning) section.append(element("p", "note warning", file.warning));
  for (const note of file.notes) section.append(element("p", "note", note));
  const tree = element("div", "tree");
  if (file.objects.length > 0) {
    const columns = element("div", "row columns", ...["Object", "Old", "New"].map((text) => element("span", "", text)));
    tree.role = "tree";
    tree.ariaLabel = file.path;
    section.append(columns, tree);
  }
  if (file.diff) section.append(lineDiff(file.diff));
  heading.id = `file-${index}`;

  const anchor = element("a", file.status, element("bdi", "name", name), element("bdi", "folder", folder));
  const badge = file.status === "modified" ? String(file.totalChanges || "") : file.status;
  anchor.append(element("span", "count", file.warning ? "not compared" : badge));
  anchor.setAttribute("href", `#${heading.id}`);
  anchor.title = file.path;
  const link = element("li", "", anchor);
  byId("files").append(link);
  byId("main").append(section);
  return { file, roots: treeNodes(file), section, tree, link };
}

/** @param {string} diff */
export function lineDiff(diff) {
  const block = element("pre", "lines");
  const kinds = new Map([
    ["+", "new"],
    ["-", "old"],
    ["@", "hunk"],
  ]);
  for (const line of diff.replace(/^--- .*\n\+\+\+ .*\n/, "").split("\n")) {
    block.append(element("span", kinds.get(line[0] ?? "") ?? "", `${line}\n`));
  }
  return block;
}

/** @param {PageFile} file */
export function treeNodes(file) {
  /** @type {TreeNode[]} */
  const roots = [];
  /** @type {TreeNode[]} */
  const ancestors = [];
  for (const object of file.objects) {
    const parent = ancestors[object.depth - 1];
    const path = `${parent ? `${parent.path}/` : `${file.path.toLowerCase()} `}${object.name.toLowerCase()}`;
    const node = { object, path, children: [], rows: [], isShown: false };
    (parent?.children ?? roots).push(node);
    ancestors[object.depth] = node;
  }
  return roots;
}

/** @param {Filter} filter */
export function isActive({ words, kinds }) {
  return words.length + kinds.size > 0;
}

/** @type {(row: TableRow) => string} */
export function textOfRow({ event, component, property, note, old, new: fresh, details = [] }) {
  return [event, component, property, note, old, fresh, ...details.map(textOfRow)].join(" ").toLowerCase();
}

/** @type {(node: TreeNode, filter: Filter) => boolean} */
export function applyFilter(node, filter) {
  const words = node.object.rows ? filter.words.filter((word) => !node.path.includes(word)) : [];
  node.rows = (node.object.rows ?? []).filter((row) => {
    if (filter.kinds.size > 0 && !filter.kinds.has(row.kind)) return false;
    const text = words.length > 0 ? textOfRow(row) : "";
    return words.every((word) => text.includes(word));
  });
  node.isShown = node.children.filter((child) => applyFilter(child, filter)).length + node.rows.length > 0;
  return node.isShown;
}

/** @type {(view: FileView, filter: Filter) => boolean} */
export function showFile({ file, roots, section, tree, link }, filter) {
  const hasRows = roots.filter((root) => applyFilter(root, filter)).length > 0;
  const text = `${file.path} ${file.diff ?? ""}`.toLowerCase();
  const isShown = hasRows || (filter.kinds.size === 0 && filter.words.every((word) => text.includes(word)));
  section.hidden = link.hidden = !isShown;
  const items = document.createDocumentFragment();
  appendItems(items, roots, isActive(filter) ? "hide" : "fold");
  tree.replaceChildren(items);
  tree.firstElementChild?.setAttribute("tabindex", "0");
  return isShown;
}

/**
 * The tree is one flat list, however deep it is. `unchanged` says what becomes of siblings that hold no change.
 * @type {(list: DocumentFragment, nodes: TreeNode[], unchanged: "hide" | "fold" | "show") => void}
 */
export function appendItems(list, nodes, unchanged) {
  /** @type {TreeNode[]} */
  let run = [];
  const endRun = () => {
    if (unchanged === "fold" && run.length > 2) list.append(foldedItem(run));
    else if (unchanged !== "hide") for (const node of run) list.append(objectItem(node, "show"));
    run = [];
  };
  for (const node of nodes) {
    if (!node.isShown) {
      run.push(node);
      continue;
    }
    endRun();
    const item = objectItem(node, unchanged);
    list.append(item);
    if (!node.children.some(({ isShown }) => isShown)) continue;
    item.ariaExpanded = "true";
    appendItems(list, node.children, unchanged);
  }
  endRun();
}

/** @type {(className: string, depth: number, ...label: (Node | string)[]) => HTMLElement} */
export function treeItem(className, depth, ...label) {
  const item = element("div", `item ${className}`, element("div", "head", ...label));
  item.role = "treeitem";
  item.ariaLevel = String(depth + 1);
  item.tabIndex = -1;
  item.style.setProperty("--depth", String(Math.min(depth, 16)));
  return item;
}

/** @param {TreeNode[]} nodes */
export function foldedItem(nodes) {
  const item = treeItem("folded", nodes[0]?.object.depth ?? 0, `${nodes.length} unchanged objects`);
  item.ariaExpanded = "false";
  item.addEventListener("click", () => {
    const items = document.createDocumentFragment();
    appendItems(items, nodes, "show");
    const first = items.firstElementChild;
    item.replaceWith(items);
    focusOn(first);
  });
  return item;
}

/** @type {(node: TreeNode, unchanged: "hide" | "fold" | "show") => HTMLElement} */
export function objectItem({ object, rows, children }, unchanged) {
  const classes = [object.mark, rows.length > 0 && "has-changes", object.isInactive && "inactive"];
  const tags = [object.isPrefab && "prefab", object.isInactive && "inactive"].flatMap((tag) =>
    tag ? element("span", "tag", tag) : [],
  );
  const item = treeItem(classes.filter(Boolean).join(" "), object.depth, element("bdi", "name", object.name), ...tags);
  for (const row of rows) appendRow(item, row);
  item.style.setProperty("--rows", String(rows.length));
  if (children.length === 0) return item;
  item.ariaExpanded = "false";
  item.firstElementChild?.addEventListener("click", () => {
    if (item.ariaExpanded === "true") {
      while (levelOf(item.nextElementSibling) > levelOf(item)) item.nextElementSibling?.remove();
    } else {
      const items = document.createDocumentFragment();
      appendItems(items, children, children.some(({ isShown }) => isShown) ? unchanged : "show");
      item.after(items);
    }
    item.ariaExpanded = String(item.ariaExpanded !== "true");
    focusOn(item);
  });
  return item;
}

/** @param {Element | null} item */
export function levelOf(item) {
  return Number(item?.ariaLevel ?? 0);
}

/** @type {(parent: HTMLElement, row: TableRow) => void} */
export function appendRow(parent, row) {
  const what = element("span", "what");
  if (row.event) what.append(element("span", `event ${row.kind}`, row.event), " ");
  if (row.component) what.append(element("bdi", row.event ? "" : "component", row.component), " ");
  if (row.property) what.append(element("bdi", "property", row.property), " ");
  if (row.note) what.append(element("span", "tag", row.note));
  const absent = row.note ? "the prefab's" : "none";
  const cells = [valueCell("old", row.old, row.oldColor, absent), valueCell("new", row.new, row.newColor, absent)];
  parent.append(element("div", "row", what, ...cells));

  const { details = [], moreDetails = 0 } = row;
  if (details.length === 0) return;
  const count = details.length + moreDetails;
  const summary = element(
    "summary",
    "",
    `${count} ${row.kind === "changed" ? "difference" : "value"}${count > 1 ? "s" : ""}`,
  );
  summary.tabIndex = -1;
  const more = /** @type {HTMLDetailsElement} */ (element("details", "", summary));
  const fill = () => {
    if (more.childElementCount > 1) return;
    for (const detail of details) appendRow(more, detail);
    if (moreDetails > 0) more.append(element("p", "rest", `${moreDetails} more not shown`));
  };
  more.addEventListener("toggle", fill);
  if (count <= 4) {
    fill();
    more.open = true;
  }
  parent.append(more);
}

/** @type {(side: string, value: string | null | undefined, color: string | undefined, absent: string) => HTMLElement} */
export function valueCell(side, value, color, absent) {
  if (!value) return element("span", "value absent", value === undefined ? "" : value === null ? absent : "empty");
  const cell = element("span", `value ${side}`, element("bdi", "", value));
  if (color) {
    const swatch = element("span", "swatch");
    swatch.style.setProperty("--color", color);
    swatch.role = "img";
    swatch.title = swatch.ariaLabel = color;
    cell.prepend(swatch);
  }
  return cell;
}

/** Each tree is one stop for the Tab key: the item that was last in focus. @param {Element | null | undefined} target */
export function focusOn(target) {
  if (!(target instanceof HTMLElement)) return;
  if (target.role === "treeitem") {
    target.parentElement?.querySelector(':scope > [tabindex="0"]')?.setAttribute("tabindex", "-1");
    target.tabIndex = 0;
  }
  target.focus({ preventScroll: true });
  (target.querySelector(".head") ?? target).scrollIntoView({ block: target.tagName === "H2" ? "start" : "nearest" });
}

/** Moves to the next or previous element of a kind. @type {(selector: string, direction: 1 | -1) => void} */
export function step(selector, direction) {
  const here = document.activeElement ?? document.body;
  const side = direction > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const all = [...document.querySelectorAll(`section:not([hidden]) ${selector}`)];
  const at = all.indexOf(here);
  /** @param {Element} other */
  const isBeyond = (other) => here.compareDocumentPosition(other) & side;
  focusOn(at >= 0 ? all[at + direction] : direction > 0 ? all.find(isBeyond) : all.findLast(isBeyond));
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const { target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target instanceof HTMLInputElement) return;
  const item = target instanceof Element ? target.closest(".item") : null;
  /** @type {Record<string, () => void>} */
  const actions = {
    "/": () => byId("filter").focus(),
    j: () => step(".item.has-changes", 1),
    k: () => step(".item.has-changes", -1),
    n: () => step("h2", 1),
    p: () => step("h2", -1),
    ...(item && treeKeys(item)),
  };
  const action = actions[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

/** The keys of a tree view, as WAI-ARIA describes them. @param {Element} item */
export function treeKeys(item) {
  const toggle = () => item.querySelector(".head")?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  const toggleValues = () => {
    for (const more of item.querySelectorAll("details")) more.open = !more.open;
  };
  const toParent = () => {
    let parent = item.previousElementSibling;
    while (levelOf(parent) >= levelOf(item)) parent = parent?.previousElementSibling ?? null;
    focusOn(parent);
  };
  return {
    ArrowDown: () => step(".item", 1),
    ArrowUp: () => step(".item", -1),
    ArrowRight: () => (item.ariaExpanded === "false" ? toggle() : item.ariaExpanded && step(".item", 1)),
    ArrowLeft: () => (item.ariaExpanded === "true" ? toggle() : toParent()),
    Home: () => focusOn(item.parentElement?.firstElementChild),
    End: () => focusOn(item.parentElement?.lastElementChild),
    Enter: item.ariaExpanded ? toggle : toggleValues,
    v: toggleValues,
  };
}
