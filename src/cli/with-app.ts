import { App } from "../app/app.ts";
import { type Flags, readSettings } from "../app/settings.ts";

export async function withApp(flags: Flags, work: (app: App) => Promise<void>): Promise<void> {
  const app = new App(readSettings(flags, process.env));
  app.link.rename("cli");
  try {
    await work(app);
  } finally {
    await app.close();
  }
}
