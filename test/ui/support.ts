import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { UnityFile, YamlSource } from "../../src/formats/yaml/index.ts";

export const uiKinds = ["Canvas", "Panel", "Image", "Text", "Button", "Toggle", "Slider", "InputField"];

/** The example's manifest, with uGUI and further packages. */
export function manifestWithUi(more = {}) {
  const path = "Packages/manifest.json";
  const { dependencies } = JSON.parse(readFileSync(join(repositoryRoot, "examples", "project", path), "utf8"));
  return { [path]: JSON.stringify({ dependencies: { ...dependencies, "com.unity.ugui": "1.0.0", ...more } }) };
}

/** Each component of a file as `Owner::Type`, with its text less what differs from one copy of an object to the next. */
export function componentsIn(bytes) {
  const { documents } = new UnityFile(YamlSource.decode("File.unity", bytes));
  const byId = new Map(documents.map((one) => [one.fileId, one]));
  return documents.flatMap((one) => {
    const owner = !one.stripped && byId.get(one.localId("m_GameObject"));
    if (!owner || owner.stripped) return [];
    const text = one.body
      .replaceAll("\r", "")
      .replace(/,\n\s+/g, ", ")
      .replace(/^ {2}(m_RootOrder|m_ConstrainProportionsScale|m_Children|m_Father|- \{fileID).*\n/gm, "")
      .replace(/\{fileID: -?[1-9]\d*\}/g, "{local}")
      .replace(/: -0\b(?!\.)/g, ": 0");
    return { name: `${owner.text("m_Name")}::${one.reference("m_Script")?.guid ?? one.typeName}`, text };
  });
}

export const shop = {
  "Assets/Shop.cs": `using UnityEngine;
public class Shop : MonoBehaviour {
  public int bought;
  public float volume;
  public string customer;
  public bool wrapped = true;
  public Light lamp;
  public void Wrap(bool isOn) => wrapped = isOn;
  public void Buy() => bought++;
  public void SetVolume(float value) => volume = value;
  public void Greet(string name) => customer = name;
}`,
};

export function playerSettings(activeInputHandler) {
  const start = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!129 &1\nPlayerSettings:\n";
  return { "ProjectSettings/ProjectSettings.asset": `${start}  activeInputHandler: ${activeInputHandler}\n` };
}
