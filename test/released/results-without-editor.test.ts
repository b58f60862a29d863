import { callWithoutEditor } from "./calls-without-editor.ts";
import { testOutcomes } from "./outcomes.ts";
import { recorded } from "./recorded.ts";

testOutcomes(recorded("results-without-editor"), await callWithoutEditor());
