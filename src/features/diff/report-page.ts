import { type Cursor, checkCursor, formatCursor, ListVersion } from "../../common/paging.ts";
import { clip, estimateTokens, takeWithinBudget } from "../../common/text-budget.ts";
import { type Change, type Folded, nothingFolded } from "../../scene/diff/changes.ts";
import { explained, type Finding } from "../../scene/diff/findings.ts";
import type { DiffReport, DiffSummary, FileReport } from "../../scene/diff/report.ts";
import { changeLines, fileHeading, fileLines } from "../../scene/diff/text.ts";

export interface PageWish {
  cursor?: Cursor;
  /** In entries: a change, a piece of a text diff, or a file with neither. Without it, a page is what fits an answer. */
  limit?: number;
  /** Everything at once, with all details. */
  full?: boolean;
}

export type FileFacts = Omit<FileReport, "changes" | "totalChanges">;

/** In tokens. Together they leave room for the summary and the notes. */
const entryBudget = 2500;
const overviewBudget = 700;
/** What is set aside for a prefab's reach, which is added once the page is known. */
const reachTokens = 200;

const mostDetails = { inPage: 6, inFull: 200, inAll: 100_000 };
const diffLinesPerEntry = 10;

/** Counts every file that it is given, and keeps only what lies on the wanted page. */
export class ReportPage {
  readonly #summary: DiffSummary = { files: 0, changes: 0, byKind: {}, folded: nothingFolded(), notCompared: 0 };
  readonly #overview: Omit<FileReport, "changes">[] = [];
  readonly #files: FileReport[] = [];
  readonly #version = new ListVersion();
  #entries = 0;
  #shown = 0;
  #tokens = 0;
  #details = 0;
  #isFull = false;

  constructor(private readonly wish: PageWish) {}

  add({ diff, ...facts }: FileFacts, findings: readonly Finding[]): void {
    const { path, status, from, edited, folded } = facts;
    const totalChanges = findings.length;
    this.#count(facts, findings);
    this.#overview.push({ path, status, from, edited, folded, totalChanges });

    let file: FileReport | undefined;
    let isFirst = true;
    const offer = (key: string, make: () => { change?: Change; lines?: string[] }): void => {
      this.#version.add(key);
      const wasFirst = isFirst;
      isFirst = false;
      if (this.#entries++ < (this.wish.cursor?.offset ?? 0) || this.#isFull) return;
      const { change, lines } = make();
      const start: FileReport = wasFirst
        ? { ...facts, totalChanges, changes: [] }
        : { path, status, from, totalChanges, continued: true, changes: [] };
      const text = (): string[] => [
        ...(file ? [] : fileLines(start)),
        ...(change ? changeLines(change, file?.changes.at(-1)) : (lines ?? [])),
      ];
      if (!this.#takes(text, wasFirst && hasReach(start) ? reachTokens : 0)) return;
      if (!file) this.#files.push(start);
      file ??= start;
      if (change) file.changes.push(change);
      if (lines) file.diff = [file.diff ?? [], lines].flat().join("\n");
    };

    for (const finding of findings) {
      const { kind, fileId, property } = finding.change;
      offer(`${path} ${kind} ${fileId} ${property}`, () => ({ change: this.#explain(finding) }));
    }
    const lines = diff?.split("\n") ?? [];
    const step = this.wish.full ? lines.length : diffLinesPerEntry;
    for (let at = 0; at < lines.length; at += step) {
      const piece = lines.slice(at, at + step);
      offer(piece.join(), () => ({ lines: this.wish.full ? piece : piece.map((line) => clip(line, 200)) }));
    }
    if (isFirst) offer(path, () => ({}));
  }

  finish(): Pick<DiffReport, "summary" | "overview" | "files" | "omitted" | "nextCursor"> {
    const { cursor } = this.wish;
    const version = this.#version.toString();
    checkCursor(cursor, version);
    const offset = (cursor?.offset ?? 0) + this.#shown;
    const omitted = Math.max(0, this.#entries - offset);
    const hasOverview = !cursor && omitted > 0 && this.#overview.length > 1;
    return {
      summary: this.#summary,
      overview: hasOverview ? takeWithinBudget(this.#overview, fileHeading, overviewBudget) : undefined,
      files: this.#files,
      omitted,
      nextCursor: omitted > 0 ? formatCursor({ offset, version }) : undefined,
    };
  }

  #count({ folded, notCompared }: FileFacts, findings: readonly Finding[]): void {
    const summary = this.#summary;
    summary.files++;
    summary.changes += findings.length;
    if (notCompared) summary.notCompared++;
    for (const { change } of findings) summary.byKind[change.kind] = (summary.byKind[change.kind] ?? 0) + 1;
    for (const kind of Object.keys(summary.folded) as (keyof Folded)[]) summary.folded[kind] += folded?.[kind] ?? 0;
  }

  #explain(finding: Finding): Change {
    const limit = this.wish.full && this.#details < mostDetails.inAll ? mostDetails.inFull : mostDetails.inPage;
    const change = explained(finding, limit);
    this.#details += change.details?.length ?? 0;
    return change;
  }

  /** A page always takes its first entry, so that paging advances. */
  #takes(lines: () => string[], extraTokens: number): boolean {
    const { full, limit } = this.wish;
    if (limit !== undefined) this.#isFull = this.#shown >= limit;
    else if (!full) {
      this.#tokens += estimateTokens(`${lines().join("\n  ")}\n  `) + extraTokens;
      this.#isFull = this.#shown > 0 && this.#tokens > entryBudget;
    }
    if (!this.#isFull) this.#shown++;
    return !this.#isFull;
  }
}

/** Whether it is a prefab whose change other files can feel. */
export function hasReach({ path, status, totalChanges, continued, notCompared }: FileReport): boolean {
  return path.endsWith(".prefab") && status !== "added" && !continued && (totalChanges > 0 || !!notCompared);
}
