export const usings = `using System;
using System.Collections.Generic;
using System.IO;
using System.Threading;
using System.Threading.Tasks;
using Sceneward;
using UnityEditor;
using UnityEngine;
`;

/** Tools that work, with every kind of parameter among them. */
export const soundTools = `${usings}
public class None { }
public enum Mood { Calm, VeryAngry }
[Flags] public enum Sides { Left = 1, Right = 2, Top = 4 }
public class Wave { [ToolRequired] public string Enemy; public int Count = 2; public Vector2 At; }
public struct Span { public float From, To; }
public class Base { public bool Inherited; }

[ToolHazard(ToolHazard.Read), ToolDescription("Says its arguments back. 日本語 \\"too\\".")]
public class EchoTool : IUnityTool<EchoTool.Parameters>
{
    static readonly Wave usual = new Wave { Enemy = "bat", Count = 7 };

    public class Parameters : Base
    {
        [ToolDescription("What to say.")] public string Text = "hi";
        public byte Small;
        public long? Big;
        public float UVScale { get; set; } = 0.1f;
        public Mood Mood;
        public Sides Sides;
        public Vector3 Position;
        public Quaternion Turn;
        public Color Tint;
        public int[][] Grid;
        public List<Wave> Waves;
        public Wave First = usual;
        public Span Span;
        public IReadOnlyList<GameObject> Objects;
        public Camera Eye;
        public Material Paint;
        public readonly int Fixed = 1;
        public int Computed => throw new Exception("a getter ran");
        public static int Shared;
    }

    public object Run(Parameters parameters) => parameters;
}

[ToolHazard(ToolHazard.Read)]
public class NumbersTool : IUnityTool<NumbersTool.Parameters>
{
    public class Parameters { public int Count; }
    public object Run(Parameters parameters) => System.Linq.Enumerable.Range(1000000, parameters.Count);
}

public class Undeclared : IUnityTool<None>
{
    public Undeclared() => File.AppendAllText("Temp/made.txt", "x");
    public object Run(None _) => null;
}

[ToolHazard(ToolHazard.Read)]
public class Harmless : IUnityTool<None> { public object Run(None _) => 1; }
public class HeirOfHarmless : Harmless { }
public abstract class Unfinished : IUnityTool<None> { public abstract object Run(None _); }

[ToolName("make_two"), ToolHazard(ToolHazard.Write)]
public class Maker : IAsyncUnityTool<Maker.Parameters>
{
    public class Parameters { public string Name; public string Ending; }

    public async Task<object> RunAsync(Parameters parameters, CancellationToken cancellation)
    {
        Undo.RegisterCreatedObjectUndo(new GameObject(parameters.Name + " 1"), "One");
        await Task.Delay(20);
        Undo.RegisterCreatedObjectUndo(new GameObject(parameters.Name + " 2"), "Two");
        File.WriteAllText("Temp/" + parameters.Name, "begun");
        try
        {
            if (parameters.Ending == "throw")
                throw new InvalidOperationException("no more room");
            if (parameters.Ending != null)
                await Task.Delay(Timeout.Infinite, parameters.Ending == "wait" ? cancellation : default);
            return "made";
        }
        finally
        {
            File.WriteAllText("Temp/" + parameters.Name, "cleaned up");
        }
    }
}

[ToolHazard(ToolHazard.Read)]
public class Unbuildable : IUnityTool<None>
{
    public Unbuildable() => throw new InvalidOperationException("no licence");
    public object Run(None _) => null;
}
`;

const tool = (name, members, more = "") =>
  `public class ${name} : IUnityTool<${name}.P> { public class P { ${members} } ${more} public object Run(P p) => null; }`;

/** Each class, its source, and what is said of it. */
export const brokenTools = [
  ["Spaced", `[ToolName("has space")] ${tool("Spaced", "")}`, /its name "has space" is not/],
  ["Long", `[ToolName("${"a".repeat(49)}")] ${tool("Long", "")}`, /is not up to 48/],
  ["Twin", tool("Twin", ""), /TwinTool is named twin too/],
  ["TwinTool", tool("TwinTool", ""), /Twin is named twin too/],
  ["CompileTool", tool("CompileTool", ""), /compile is a built-in tool's name/],
  ["Mapped", tool("Mapped", "public Dictionary<string, int> Map;"), /map has the type Dictionary<String, Int32>/],
  ["Untyped", tool("Untyped", "public List<object> Any;"), /any has the type Object, which is not supported/],
  ["Dated", tool("Dated", "public DateTime When;"), /when has the type DateTime/],
  ["Cyclic", tool("Cyclic", "public List<P> Children;"), /children makes P contain itself/],
  ["Endless", tool("Endless", "public G<int> Of;", "public class G<T> { public G<G<T>> Next; }"), /nested more than 8/],
  ["Requesting", tool("Requesting", "public string RequestId;"), /can't be called requestId/],
  ["Drying", tool("Drying", "public bool dryRun;"), /can't be called dryRun/],
  ["Prototyped", tool("Prototyped", "public int Constructor;"), /can't be called constructor/],
  ["Doubled", tool("Doubled", "public int size; public int Size;"), /two parameters size/],
  ["Foreign", tool("Foreign", "public int 速さ;"), /parameter 速さ is not up to 64/],
  ["Choiceless", tool("Choiceless", "public E[] Pick;", "public enum E { }"), /pick is an enum with no values/],
  ["Throwing", tool("Throwing", 'public P() => throw new Exception("no\\nway");'), /threw Exception: no way/],
  ["Needy", tool("Needy", "", "public Needy(int x) { }"), /no public constructor without parameters/],
  ["OnlyMarked", "public class OnlyMarked : IUnityTool { }", /exactly one IUnityTool<T>/],
  ["Scalar", "public class Scalar : IUnityTool<int> { public object Run(int p) => p; }", /Int32 is not/],
];

export const allTools = {
  "Assets/Editor/Sound.cs": soundTools,
  "Assets/Editor/Broken.cs": usings + brokenTools.map(([, source]) => source).join("\n"),
};
