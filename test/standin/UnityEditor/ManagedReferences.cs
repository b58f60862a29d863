#nullable disable
using System;
using Standin;

namespace UnityEditor
{
    /// <summary>The members for [SerializeReference] fields.</summary>
    public partial class SerializedProperty
    {
        PropertyNode Managed =>
            Here.IsManaged ? Here : throw new InvalidOperationException("The property is no managed reference.");

        public string managedReferenceFullTypename => ManagedRegistry.TypeName(Managed.ManagedEntry);
        public string managedReferenceFieldTypename => ManagedObjects.NameOf(Managed.Type);

        public long managedReferenceId
        {
            get => Managed.Value.AsLong();
            set =>
                Put(
                    $"{value}" == ManagedRegistry.NullId
                    || ManagedRegistry.Entry(Managed.Root.Value, $"{value}") != null
                        ? ManagedRegistry.Reference($"{value}")
                        : throw new InvalidOperationException("No object has that managed reference id.")
                );
        }

        public object managedReferenceValue
        {
            get => new ManagedObjects(Managed.Root.Value).Find(Here.Value);
            set
            {
                if (value is UnityEngine.Object || (value != null && !Managed.Type.IsInstanceOfType(value)))
                    throw new InvalidOperationException($"A {value.GetType().Name} can't be put in {propertyPath}.");
                var added = new ManagedObjects(Map.Empty);
                var root = (Map)Managed.RootWith(added.ToNode(value, typeof(object)));
                serializedObject.root = new PropertyNode(
                    ManagedRegistry.Merge(root, added.AddTo(Map.Empty)),
                    Here.Root.Type
                );
            }
        }

        internal string[] StoredPaths => Here.StoredPaths;

        /// <summary>It is inside a managed object that the prefab doesn't have in this place.</summary>
        internal bool IsInReplacedObject =>
            Here.IsInManaged
            && new SerializedObject(PrefabUtility.GetCorrespondingObjectFromSource(serializedObject.targetObject))
                .root.Find(propertyPath)
                ?.StoredPath != Here.StoredPath;
    }
}
