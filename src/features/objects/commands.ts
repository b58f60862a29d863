import { editCommand } from "./edit-command.ts";

export const editObjects = editCommand("edit_objects");
