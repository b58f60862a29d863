#nullable enable
using System.Collections.Generic;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using static Sceneward.Commands.Refusals;
using static Sceneward.Protocol.FailureReason;

namespace Sceneward.Commands
{
    /// <summary>One edit. Its constructor finds and checks all that it can, and changes nothing.</summary>
    internal abstract class ObjectEdit
    {
        protected ObjectEdit(EditSite site) => Site = site;

        /// <summary>The constructor fills in what a preview shows.</summary>
        public EditResult Result { get; } = new();

        /// <summary>The files that it writes, besides the prefab in which it happens.</summary>
        public List<string> Files { get; } = new();

        public bool ChangesNothing { get; protected set; }

        /// <summary>What the result's id names.</summary>
        public Object? Subject { get; protected set; }
        public bool IsSubjectNew { get; protected set; }

        protected EditSite Site { get; }
        protected Place Place => Site.Place;

        public static void RecordOverrides(Object target)
        {
            if (PrefabUtility.IsPartOfPrefabInstance(target))
                PrefabUtility.RecordPrefabInstancePropertyModifications(target);
        }

        /// <summary>Unity refuses with a dialog to save a prefab that contains itself.</summary>
        public static void RefuseCycle(GameObject added, string prefab)
        {
            foreach (var part in added.GetComponentsInChildren<Transform>(includeInactive: true))
                for (var source = part; source != null; source = PrefabUtility.GetCorrespondingObjectFromSource(source))
                    if (AssetDatabase.GetAssetPath(source) == prefab)
                        throw Invalid(PrefabCycle, ("name", added.name), ("prefab", prefab));
        }

        /// <summary>Everything that it changes in a scene is recorded with Undo, which takes it back if this throws.</summary>
        public abstract void Apply(InverseLog log);

        /// <summary>Called after the edit has been committed.</summary>
        public virtual void Report() { }

        protected GameObject NotPrefabRoot(GameObject target) =>
            target == Place.Scope.PrefabRoot ? throw Invalid(RootStays, ("prefab", Place.Path)) : target;

        protected static void RefuseInsideInstance(GameObject target)
        {
            var isPart = PrefabUtility.IsPartOfPrefabInstance(target);
            if (isPart && PrefabUtility.GetOutermostPrefabInstanceRoot(target) != target)
                throw Invalid(InsideInstance, ("name", target.name));
        }
    }
}
