using System;
using System.Collections.Generic;
using System.Linq;

namespace Standin
{
    /// <summary>
    /// The native side of RectTransform. Its local x and y follow from its anchors, and are saved as 0. It takes the
    /// place and the fileID of a Transform, and removing it brings a Transform back.
    /// </summary>
    public static class RectTransforms
    {
        /// <summary>The fields that a Transform lacks, as a new RectTransform has them.</summary>
        internal static readonly Map Layout = YamlReader.ReadMap(
            "m_AnchorMin: {x: 0.5, y: 0.5}\nm_AnchorMax: {x: 0.5, y: 0.5}\nm_AnchoredPosition: {x: 0, y: 0}\n"
                + "m_SizeDelta: {x: 100, y: 100}\nm_Pivot: {x: 0.5, y: 0.5}"
        );

        static readonly string[] axes = { "x", "y" };

        // Older Undo entries know the Transform that was replaced, so that same one comes back.
        static readonly Dictionary<NativeObject, NativeObject> replaced = new Dictionary<NativeObject, NativeObject>();

        static float Part(NativeObject rect, string field, string axis) => rect.Data[field]?.FloatAt(axis) ?? 0;

        static Map Pair(Func<string, float> along) =>
            new Map(axes, axes.Select(axis => (Node)new Scalar(along(axis))).ToArray(), true);

        static NativeObject? RectAbove(NativeObject rect) =>
            rect.GameObject.Parent?.Transform is { IsRectTransform: true } above ? above : null;

        static float Extent(NativeObject? rect, string axis) =>
            rect == null
                ? 0
                : Extent(RectAbove(rect), axis) * (Part(rect, "m_AnchorMax", axis) - Part(rect, "m_AnchorMin", axis))
                    + Part(rect, "m_SizeDelta", axis);

        /// <summary>The point between its anchors that its anchored position counts from, in its parent's space.</summary>
        static float Origin(NativeObject rect, string axis)
        {
            if (RectAbove(rect) is not NativeObject above)
                return 0;
            var (min, max) = (Part(rect, "m_AnchorMin", axis), Part(rect, "m_AnchorMax", axis));
            var anchor = min + (max - min) * Part(rect, "m_Pivot", axis);
            return Extent(above, axis) * (anchor - Part(above, "m_Pivot", axis));
        }

        public static Map Size(int id) => Pair(axis => Extent(NativeObject.Get(id), axis));

        public static Map LocalPosition(int id)
        {
            var rect = NativeObject.Get(id);
            return Pair(axis => Origin(rect, axis) + Part(rect, "m_AnchoredPosition", axis))
                .With("z", new Scalar(Part(rect, "m_LocalPosition", "z")));
        }

        public static void SetLocalPosition(int id, Map position)
        {
            var rect = NativeObject.Get(id);
            rect.Set("m_AnchoredPosition", Pair(axis => position.FloatAt(axis) - Origin(rect, axis)));
            rect.Set("m_LocalPosition", position);
            ForgetLocalXY(rect);
        }

        internal static void ForgetLocalXY(NativeObject rect) =>
            rect.Set("m_LocalPosition", Pair(_ => 0).With("z", new Scalar(Part(rect, "m_LocalPosition", "z"))));

        /// <summary>Gives 0 if the object has one already, or has its Transform from a prefab.</summary>
        public static int Add(int gameObject)
        {
            var old = NativeObject.Get(gameObject).Transform;
            if (old.IsRectTransform || Prefabs.InstanceOf(old) != null)
            {
                ConsoleStore.Add(LogMode.Error, $"A RectTransform can't be added to {old.Name}.");
                return 0;
            }
            var keys = old.Data.Keys.Where(key => key != "serializedVersion").Concat(Layout.Keys).ToArray();
            var rect = new NativeObject(false)
            {
                ClassId = 224,
                Type = "RectTransform",
                Data = new Map(keys, keys.Select(key => Layout[key] ?? old.Data[key]!).ToArray()),
            };
            replaced[rect] = old;
            Swap(old, rect);
            SetLocalPosition(rect.Id, (Map)old.Data["m_LocalPosition"]!);
            return rect.Id;
        }

        /// <summary>Returns what brings it back.</summary>
        internal static Action Remove(NativeObject rect)
        {
            if (!replaced.TryGetValue(rect, out var plain))
                plain = Templates.Fill(new NativeObject(false), "Transform");
            foreach (var key in plain.Data.Keys.Intersect(rect.Data.Keys))
                plain.Set(key, rect.Data[key]!);
            plain.Set("m_LocalPosition", LocalPosition(rect.Id));
            Swap(rect, plain);
            return () => Swap(plain, rect);
        }

        static void Swap(NativeObject old, NativeObject fresh)
        {
            var (owner, file) = (old.GameObject, old.File);
            ScriptDomain.Call(nameof(IScripting.StoreFields), 0);
            owner.Components[0] = fresh;
            (fresh.Owner, fresh.Saved, fresh.Alive, old.Alive) = (owner, old.Saved, true, false);
            ScriptDomain.Call(nameof(IScripting.Destroyed), new[] { old.Id });
            if (file == null)
                return;
            (fresh.File, fresh.FileId, file.Objects[old.FileId]) = (file, old.FileId, fresh);
            foreach (var item in file.Objects.Values.Where(item => item.Alive).ToList())
            {
                var before = item.Data;
                item.Data = (Map)before.MapReferences(to => to.Id == old.Id ? new Ref(fresh.Id) : to);
                if (item.IsScript && item.Data != before)
                    ScriptDomain.Call(nameof(IScripting.LoadFields), new[] { item.Id });
            }
        }
    }
}
