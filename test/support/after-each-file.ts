import { afterAll } from "vitest";
import { removeTemporaryFolders } from "./project.ts";

afterAll(removeTemporaryFolders);
