#nullable disable
using Standin;
using UnityEngine;

namespace UnityEditor
{
    public struct GUID
    {
        readonly string hex;

        public GUID(string hexRepresentation) =>
            hex = hexRepresentation.Length == 32 && hexRepresentation.Trim('0') != "" ? hexRepresentation : null;

        public bool Empty() => hex == null;

        public override string ToString() => hex ?? new string('0', 32);
    }

    public struct GlobalObjectId
    {
        GlobalObjectId(GlobalId id)
        {
            identifierType = id.Type;
            assetGUID = new GUID(id.Guid);
            targetObjectId = (ulong)id.Object;
            targetPrefabId = (ulong)id.Prefab;
        }

        public int identifierType { get; }
        public GUID assetGUID { get; }
        public ulong targetObjectId { get; }
        public ulong targetPrefabId { get; }

        public static GlobalObjectId GetGlobalObjectIdSlow(Object targetObject) =>
            new GlobalObjectId(Native.Get(GlobalIds.Of, Object.IdOf(targetObject)));

        public static void GetGlobalObjectIdsSlow(Object[] objects, GlobalObjectId[] outputIdentifiers)
        {
            for (var index = 0; index < objects.Length; index++)
                outputIdentifiers[index] = GetGlobalObjectIdSlow(objects[index]);
        }

        public static Object GlobalObjectIdentifierToObjectSlow(GlobalObjectId id)
        {
            var found = new Object[1];
            GlobalObjectIdentifiersToObjectsSlow(new[] { id }, found);
            return found[0];
        }

        public static void GlobalObjectIdentifiersToObjectsSlow(GlobalObjectId[] identifiers, Object[] outputObjects)
        {
            var wanted = System.Array.ConvertAll(identifiers, id => (object)
                    new GlobalId
                    {
                        Type = id.identifierType,
                        Guid = id.assetGUID.ToString(),
                        Object = (long)id.targetObjectId,
                        Prefab = (long)id.targetPrefabId,
                    });
            System.Array.ConvertAll(Native.Get(GlobalIds.Find, wanted), Wrappers.Of).CopyTo(outputObjects, 0);
        }

        public static bool TryParse(string stringValue, out GlobalObjectId id)
        {
            id = default;
            var parts = stringValue.Split('-');
            if (
                parts.Length != 5
                || parts[0] != "GlobalObjectId_V1"
                || !int.TryParse(parts[1], out var type)
                || !ulong.TryParse(parts[3], out var target)
                || !ulong.TryParse(parts[4], out var prefab)
            )
                return false;
            id = new GlobalObjectId(
                new GlobalId
                {
                    Type = type,
                    Guid = parts[2],
                    Object = (long)target,
                    Prefab = (long)prefab,
                }
            );
            return true;
        }

        public override string ToString() =>
            $"GlobalObjectId_V1-{identifierType}-{assetGUID}-{targetObjectId}-{targetPrefabId}";
    }
}
