/** What a `requireState` rule may ask of the Editor. */
export const editorStates = ["editing", "playing", "compiled", "saved"] as const;
export type EditorState = (typeof editorStates)[number];

/** What a plan may wait for: an idle Editor, in either mode or in the named one. */
export type EditorCondition = "ready" | "editing" | "playing";
