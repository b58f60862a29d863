#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using static Sceneward.Commands.Refusals;
using static Sceneward.Protocol.FailureReason;
using Kind = UnityEditor.SerializedPropertyType;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    /// <summary>Values that have been checked and wait to be applied to an object, or to a GameObject's components.</summary>
    internal sealed class Assignment
    {
        readonly Dictionary<Object, (SerializedObject Pending, PropertyWriter Writer)> holders = new();
        readonly List<(WrittenValue Report, GivenField Given, Object Holder, string Path)> written = new();
        readonly Place? place;
        readonly List<Failure> warnings;

        /// <param name="result">It gets each value as it is now, and as it will be.</param>
        public Assignment(Object target, List<GivenField> values, EditSite site, EditResult result)
        {
            (place, warnings) = (site.Found, result.Warnings);
            foreach (var field in values)
            {
                var holder = target is GameObject owner ? HolderOf(owner, field.Path[0]) : target;
                if (!holders.TryGetValue(holder, out var open))
                {
                    var pending = new SerializedObject(holder);
                    holders[holder] = open = (pending, new PropertyWriter(pending, site));
                }
                written.Add((new WrittenValue { Key = field.Key }, field, holder, open.Writer.Write(field)));
            }
            result.Values.AddRange(written.Select(one => one.Report));
            warnings.AddRange(
                written
                    .Select(one => IneffectiveWrites.WarningFor(holders[one.Holder].Pending, one.Path))
                    .OfType<Failure>()
            );
            ReadAll(pending: false, (report, value) => report.Before = value);
            ReadAll(pending: true, (report, value) => report.After = value);
        }

        /// <summary>The top-level fields that may change. Null is all: a material's keywords and passes follow its values.</summary>
        public List<string>? Fields =>
            holders.Keys.Any(holder => holder is Material)
                ? null
                : holders.Values.SelectMany(open => open.Writer.Fields).ToList();

        /// <summary>Whether it gives the main object of the file at this path a name other than the file's.</summary>
        public bool Misnames(Object? main, string path) =>
            written.Exists(one =>
                one.Holder == main
                && one.Path == "m_Name"
                && one.Given.Value!.Text != System.IO.Path.GetFileNameWithoutExtension(path)
            );

        /// <param name="log">Null for an asset, whose change is in its file and not in Undo.</param>
        public void Apply(InverseLog? log)
        {
            foreach (var holder in holders)
            {
                var (pending, writer) = holder.Value;
                if (log != null)
                    log.Write(holder.Key, writer.Fields, () => pending.ApplyModifiedProperties());
                else if (writer.ApplyWithoutUndo() is { } warning)
                    warnings.Add(warning);
                pending.Dispose();
            }
        }

        /// <summary>Reports what the objects hold now, since OnValidate or Unity may have changed what was given.</summary>
        public void ReadBack() => ReadAll(pending: false, (report, value) => report.After = value);

        void ReadAll(bool pending, Action<WrittenValue, Property?> keep)
        {
            using var reader = PropertyReader.ForValues(place);
            foreach (var (report, given, holder, writtenAt) in written.Where(one => one.Holder != null))
            {
                var serialized = pending ? holders[holder].Pending : reader.Open(holder);
                var path = holder is Material && !pending ? PathInMaterial(serialized, given) ?? writtenAt : writtenAt;
                var isEuler =
                    given.Value!.Items.Count == 3 && serialized.FindProperty(path)?.propertyType == Kind.Quaternion;
                keep(report, isEuler ? AnglesOf(serialized.FindProperty(path)) : reader.Read(serialized, path));
            }
            reader.ReadBelow();
        }

        // A material's tables are sorted when they are applied, so an index that was written to may mean another entry.
        // The empty path, which names nothing, is for a property that only the new shader has.
        static string? PathInMaterial(SerializedObject material, GivenField field)
        {
            try
            {
                return PropertyNames.FindTop(material, field.Path[0]) == null
                    ? new PropertyWriter(material).Find(field.Path).propertyPath
                    : null;
            }
            catch (CommandException)
            {
                return "";
            }
        }

        // A rotation that was given as angles is read as angles.
        static Property AnglesOf(SerializedProperty rotation)
        {
            var parts = PropertyNames.Children(rotation).Select(part => part.floatValue).ToArray();
            var angles = new Quaternion(parts[0], parts[1], parts[2], parts[3]).eulerAngles;
            var tuple = new Property { Form = PropertyForm.Tuple, ChildCount = 3 };
            foreach (var angle in new[] { angles.x, angles.y, angles.z })
                tuple.Children.Add(new Property { Number = Numbers.Shortest(Math.Round(angle, 3)) });
            return tuple;
        }

        /// <summary>The GameObject itself if it has the field, and else its one component that does.</summary>
        public static Object HolderOf(GameObject owner, PropertyStep field)
        {
            var all = References.WithComponents(owner);
            var having = all.FindAll(one =>
            {
                using var serialized = new SerializedObject(one);
                return PropertyNames.FindTop(serialized, field) != null;
            });
            if (having.Count == 0)
                throw PropertyNames.NotFound(
                    owner.name,
                    field,
                    all.AsEnumerable().Reverse().SelectMany(one => PropertyNames.Top(new SerializedObject(one)))
                );
            if (having.Count > 1 && having[0] != owner)
                throw Refuse(Codes.Ambiguous, SeveralHolders, ("name", owner.name), ("field", field.Name))
                    .Offering(having.Select(one => References.Which(one, all)));
            return having[0];
        }
    }
}
