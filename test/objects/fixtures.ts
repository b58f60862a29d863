const door = `using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

public abstract class Lockable : MonoBehaviour
{
    [SerializeField] int secretCode;
}

[RequireComponent(typeof(BoxCollider))]
public class Door : Lockable
{
    public enum Swing { Inward, Outward = 5 }
    [Flags] public enum Sides { None = 0, Front = 1, Back = 2 }
    [Serializable] public struct Key { public string label; public int uses; public GameObject holder; }

    public Swing swing;
    public Sides sides;
    public LayerMask blockers;
    public Color paint;
    public long serial;
    public byte hinges;
    public float width = 1;
    public Collider sensor;
    public Door partner;
    public Rigidbody template;
    public GameSettings settings;
    public List<Key> keys = new List<Key>();
    public UnityEvent opened = new UnityEvent();
    public UnityEvent<float> turned = new UnityEvent<float>();
    [field: SerializeField] public string Motto { get; private set; }

    public void Turn(float angle) { }

    void OnValidate() => width = width > 10 ? 10 : width;
}
`;

const palette = `%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
${["Palette", "Moss", "Rust"].map((name, index) => `--- !u!21 &${2100000 + index}\nMaterial:\n  serializedVersion: 8\n  m_Name: ${name}\n`).join("")}`;

const onePixel = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

export const objectFiles = {
  "Assets/Scripts/Door.cs": door,
  "Assets/Materials/Palette.asset": palette,
  "Assets/Pixel.png": Buffer.from(onePixel, "base64"),
  "Assets/Pixel.png.meta":
    "fileFormatVersion: 2\nguid: 5c1f0e6a7b8d4c2e9f3a1b4d6e8c0a27\nTextureImporter:\n  serializedVersion: 12\n  maxTextureSize: 2048\n  userData: \n",
};

export const main = "Assets/Scenes/Main.unity";

function plain({ value, reference, children, isArray }) {
  if (reference) return reference.path ? `${reference.path}:${reference.type}` : `${reference.asset}:${reference.name}`;
  if (!children) return value;
  return isArray ? children.map(plain) : Object.fromEntries(children.map((child) => [child.name, plain(child)]));
}

/** Reads through the product's tools, in forms that are easy to compare. */
export function readers(project) {
  return {
    /** One value for each component of the type. */
    async values(target, component, property, scene) {
      const { objects } = await project().result("inspect", { target, component, property, scene });
      return objects.flatMap(({ properties }) => properties.map(plain));
    },
    async outline(scene) {
      const { nodes } = await project().result("get_hierarchy", { scene, maxDepth: 20, limit: 500 });
      return nodes.map(({ name, depth }) => `${"-".repeat(depth)}${name}`);
    },
    async failure(tool, args) {
      return (await project().call(tool, args)).error;
    },
  };
}
