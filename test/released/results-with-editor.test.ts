import { callWithEditor } from "./calls-with-editor.ts";
import { testOutcomes } from "./outcomes.ts";
import { recorded } from "./recorded.ts";

testOutcomes(recorded("results-with-editor"), await callWithEditor());
