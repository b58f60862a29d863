import { afterAll, afterEach, expect, test } from "vitest";
import { openUiGame } from "./game.ts";

const { editor, result, close } = await openUiGame();
afterAll(close);
afterEach(() => editor.send("stop"));

const field = (owner, type, member) => `GameObject.Find("${owner}").GetComponent<${type}>().${member}`;
const till = (member, equals) => ({ expect: { query: field("Till", "Shop", member), equals } });
const menu = (member, equals) => ({ expect: { query: field("Till", "PauseMenu", member), equals } });
const heard = (owner, equals) => ({ expect: { query: field(owner, "Listener", "heard"), equals } });
const set = (target, properties) => result("set_properties", { target, properties });
const play = (...steps) => result("play_test", { steps });

/** What a test that must pass has delivered. */
async function deliveries(...steps) {
  const { failure, delivered } = await play(...steps);
  expect(failure).toBeUndefined();
  return delivered.map(({ what }) => what);
}

const refusal = async (step) => (await play(step)).failure?.message.replace("NOT_RUN: ", "");

test("uGUI's controls work with legacy input and no focus", async () => {
  expect(
    await deliveries(
      { click: "Buy" },
      { click: "Buy/Text (Legacy)" },
      till("bought", 2),
      { click: "Gift" },
      till("wrapped", false),
      { drag: { from: "Handle", to: [0.5, 0.5] } },
      till("volume", 0.5),
      { type: { into: "Customer", text: "Zoë Lovelace" } },
      till("customer", ""),
      { type: { into: "Customer", text: "Ada", submit: true } },
      till("customer", "Ada"),
      { type: { into: "Motto", text: "new", submit: true } },
      menu("motto", "new"),
    ),
  ).toEqual([
    "clicked Canvas/Counter/Buy",
    "clicked Canvas/Counter/Buy/Text (Legacy)",
    "clicked Canvas/Gift",
    "dragged Canvas/Slider/Handle Slide Area/Handle",
    'typed into Canvas/Customer, which holds "Zoë L"',
    'typed into Canvas/Customer, which holds "Ada"',
    'typed into Canvas/Motto, which holds "new"',
  ]);
});

test("pointer events come in an input module's order, and a drag that is too short is called none", async () => {
  const delivered = await deliveries(
    { click: "Card" },
    heard("Card", "enter down up click exit "),
    { drag: { from: "Card", to: "Slot", frames: 2 } },
    heard("Card", "enter down up click exit enter down exit begin drag drag up end "),
    heard("Slot", "enter drop:Card exit "),
    { drag: { from: "Slot", to: [1412 / 1920, 0.5] } },
  );
  expect(delivered.at(-1)).toBe("pressed Canvas/Slot, which got no drag");
});

test("a test that ends during a press lets go without a click, and a press may destroy its object", async () => {
  await editor.send("play");
  await set("Card", { throwsAtPress: true });
  expect((await play({ click: "Card" })).failure).toMatchObject({ step: 1, reason: "error_logged" });
  await set("Slot", { destroysAtPress: true });
  const delivered = await deliveries(heard("Card", "enter down exit up "), { click: "Slot" });
  expect(delivered).toEqual(["pressed Canvas/Slot, which got no click"]);
});

test("a uGUI element that a person could not use fails the step, and says by what", async () => {
  await editor.send("play");
  const cases = [
    ["Counter", "m_IsActive", false, true, "hidden: Canvas/Counter is not active"],
    ["/Canvas::Canvas", "enabled", false, true, "hidden: the Canvas of Canvas is turned off"],
    ["Counter", "alpha", 0, 1, "hidden: Canvas/Counter is fully transparent"],
    ["Counter", "localScale", [0, 1, 1], [1, 1, 1], "hidden: Canvas/Counter has a scale of 0"],
    ["Buy", "anchoredPosition", [5000, 0], [0, 0], "hidden: it is outside the Game view"],
    ["Counter", "sizeDelta", [-1280, -720], [0, 0], "hidden: Canvas/Counter clips it"],
    ["Slot", "sizeDelta", [900, 900], [100, 100], "covered by Canvas/Slot"],
    ["Till", "mishap", "veil", "", "covered by Hud/Till-container/veil"],
    ["Buy", "interactable", false, true, "not interactable: it is disabled on Canvas/Counter/Buy"],
    ["Buy::Button", "enabled", false, true, "not interactable: it is disabled on Canvas/Counter/Buy"],
    ["Counter", "interactable", false, true, "not interactable: it is disabled on Canvas/Counter"],
    ["Counter", "blocksRaycasts", false, true, "not interactable: Canvas/Counter is set to let the pointer through"],
    ["Canvas::GraphicRaycaster", "enabled", false, true, "not interactable: the Canvas Canvas has no GraphicRaycaster"],
    ["EventSystem", "m_IsActive", false, true, "not interactable: there is no active EventSystem with an input module"],
    ["Till", "mishap", "cursor", "", "not interactable: the game has locked the cursor"],
  ];
  for (const [target, key, broken, mended, why] of cases) {
    await set(target, { [key]: broken });
    expect(await refusal({ click: "Buy" })).toBe(`Canvas/Counter/Buy is ${why}.`);
    await set(target, { [key]: mended });
  }
  expect(await refusal({ click: "Counter" })).toContain("nothing on it or above it handles a click");
  expect(await refusal({ drag: { from: "Buy", to: "Slot" } })).toContain("nothing on it or above it handles a drag");
  expect(await refusal({ type: { into: "Buy", text: "a" } })).toContain("is no text field");
  await set("Card", { raycastTarget: false });
  expect(await refusal({ click: "Card" })).toContain("no Graphic of it is a raycast target");
  await set("Customer", { textComponent: null });
  expect(await refusal({ type: { into: "Customer", text: "a" } })).toContain("did not take the focus");

  // With its middle covered, its left end is still free.
  await set("Slot", { anchoredPosition: [30, 0] });
  await deliveries(till("bought", 0), { click: "Buy" }, till("bought", 1));
});

test("a name means the one element that is shown, and an index picks among several", async () => {
  await editor.send("play");
  await result("create_game_object", { ui: "Image", name: "List", components: { VerticalLayoutGroup: {} } });
  await set("List", { anchoredPosition: [300, 200] });
  const onClick = [{ target: "Till", method: "SetVolume", argument: 7 }];
  const second = await result("create_game_object", {
    ui: "Button",
    name: "Buy",
    parent: "List",
    components: { Button: { onClick } },
  });
  expect(await refusal({ click: "Buy" })).toMatch(/2 UI elements .* Canvas\/Counter\/Buy, Canvas\/List\/Buy/);
  expect(await refusal({ click: "Sell" })).toMatch(/No UI element is called Sell\. Candidates: .*Canvas\/Counter\/Buy/);
  expect(await refusal({ click: "Buy[2]" })).toContain("No UI element is called");
  await deliveries({ click: "Buy[1]" }, till("volume", 7), till("bought", 0));
  await set(second.id, { m_IsActive: false });
  await deliveries({ click: "Buy" }, till("bought", 1));
});

test("a field that is made in play mode has a font, and so can be typed into", async () => {
  await editor.send("play");
  await result("create_game_object", { ui: "InputField", name: "Note", position: [0, 200, 0] });
  const delivered = await deliveries({ type: { into: "Note", text: "hi" } });
  expect(delivered).toEqual(['typed into Canvas/Note, which holds "hi"']);
});

test("UI Toolkit's elements are clicked, dragged and typed into", async () => {
  expect(
    await deliveries(
      { click: "resume" },
      menu("resumed", 1),
      { drag: { from: "resume", to: [0.25, 0.5] } },
      menu("resumed", 1),
      menu("swiped", 240),
      { type: { into: "box/code", text: "abc" } },
      menu("code", ""),
      { type: { into: "code", text: "xy", submit: true } },
      menu("code", "xy"),
    ),
  ).toEqual([
    "clicked Hud/Till-container/box/resume",
    "dragged Hud/Till-container/box/resume",
    'typed into Hud/Till-container/box/code, which holds "abc"',
    'typed into Hud/Till-container/box/code, which holds "xy"',
  ]);
});

test("a UI Toolkit element that a person could not use fails the step, and says by what", async () => {
  await editor.send("play");
  const cases = {
    display: "hidden: box has display: none",
    visibility: "hidden: box has visibility: hidden",
    opacity: "hidden: box is fully transparent",
    empty: "hidden: its width or height is 0",
    scrolled: "hidden: box clips it",
    veil: "covered by veil",
    below: "covered by Canvas/Counter",
    disabled: "not interactable: it is disabled on box",
    ignored: "not interactable: box/resume is set to let the pointer through",
    texture: "on a panel in the world or on a texture, which a play test can't point at",
  };
  for (const [mishap, why] of Object.entries(cases)) {
    await set("Till", { mishap });
    const message = await refusal({ click: "resume" });
    expect(message?.replaceAll("Hud/Till-container/", "")).toBe(`box/resume is ${why}.`);
  }
  await set("Till", { mishap: "read-only" });
  expect(await refusal({ type: { into: "code", text: "a" } })).toContain("is read-only");
});
