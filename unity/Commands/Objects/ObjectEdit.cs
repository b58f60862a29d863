#nullable enable
using System.Collections.Generic;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;
using Vector3 = UnityEngine.Vector3;
using WireVector = Sceneward.Protocol.Vector3;

namespace Sceneward.Commands
{
    /// <summary>One edit. Its constructor finds and checks all that it can, and changes nothing.</summary>
    internal abstract class ObjectEdit
    {
        protected ObjectEdit(EditSite site) => Site = site;

        /// <summary>A line for each thing that it will do.</summary>
        public List<string> Changes { get; } = new();

        /// <summary>The files that it writes, besides the prefab in which it happens.</summary>
        public List<string> Files { get; } = new();

        public string Unchecked { get; protected set; } = "";
        public string NotRevertible { get; protected set; } = "";

        /// <summary>What the result's id names.</summary>
        public Object? Subject { get; protected set; }
        public bool IsSubjectNew { get; protected set; }

        protected EditSite Site { get; }
        protected Place Place => Site.Place;

        public static CommandException Invalid(string message) => new(Codes.InvalidArgument, message);

        public static void RecordOverrides(Object target)
        {
            if (PrefabUtility.IsPartOfPrefabInstance(target))
                PrefabUtility.RecordPrefabInstancePropertyModifications(target);
        }

        /// <summary>Whether a prefab, or a prefab in it or behind it, is the one at this path.</summary>
        public static bool Contains(GameObject prefab, string path)
        {
            foreach (var part in prefab.GetComponentsInChildren<Transform>(includeInactive: true))
                for (var source = part; source != null; source = PrefabUtility.GetCorrespondingObjectFromSource(source))
                    if (AssetDatabase.GetAssetPath(source) == path)
                        return true;
            return false;
        }

        /// <summary>Everything that it changes in a scene is recorded with Undo, which takes it back if this throws.</summary>
        public abstract void Apply(InverseLog log);

        /// <summary>Called after the edit has been committed.</summary>
        public virtual void Report(EditResult result) { }

        protected static void ReportPlacement(Transform transform, EditResult result)
        {
            result.Position = ToWire(transform.localPosition);
            result.Rotation = ToWire(transform.localEulerAngles);
            result.Scale = ToWire(transform.localScale);
        }

        protected static Vector3? ToUnity(WireVector? vector, string name)
        {
            if (vector == null)
                return null;
            if (new[] { vector.X, vector.Y, vector.Z }.Any(part => float.IsNaN(part) || float.IsInfinity(part)))
                throw Invalid($"The {name} is not finite.");
            return new Vector3(vector.X, vector.Y, vector.Z);
        }

        protected GameObject NotPrefabRoot(GameObject target, string verb) =>
            target == Place.PrefabRoot ? throw Invalid($"The root of {Place.Path} can't be {verb}.") : target;

        static WireVector ToWire(Vector3 vector) =>
            new()
            {
                X = vector.x,
                Y = vector.y,
                Z = vector.z,
            };
    }
}
