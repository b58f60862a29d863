#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    internal sealed class AddComponent : ObjectEdit
    {
        readonly GameObject owner;
        readonly Type type;
        readonly ValueMap values;
        readonly List<Object> required = new();
        Assignment? assignment;

        public AddComponent(EditSite site, string target, NewComponent wanted)
            : base(site)
        {
            owner = site.GameObject(target);
            type = TypeNames.Find(wanted.Type, typeof(Component));
            values = wanted.Properties ?? new ValueMap();
            if (new[] { typeof(Component), typeof(Behaviour), typeof(MonoBehaviour), typeof(Transform) }.Contains(type))
                throw Invalid($"A plain {type.Name} can't be added.");
            for (var each = type; each != null; each = each.BaseType)
                if (each.IsDefined(typeof(DisallowMultipleComponent), false) && owner.GetComponent(each) != null)
                    throw Invalid($"{owner.name} has a {each.Name}, and may have only one.");
            Changes.Add($"Add {type.Name} to {Place.PathOf(owner)}");
            if (values.Entries.Count > 0)
                Unchecked = "Its properties can be checked only once it exists.";
        }

        public override void Apply(InverseLog log)
        {
            var before = References.WithComponents(owner);
            var added = Undo.AddComponent(owner, type);
            if (added == null)
                throw Invalid(
                    $"Unity did not add {type.Name} to {owner.name}: it may have one already, or one that conflicts. The console says why."
                );
            (Subject, IsSubjectNew) = (added, true);
            assignment = new Assignment(added, values, Place, Site.Lookup);
            assignment.Apply(InverseLog.None);
            required.AddRange(References.WithComponents(owner).Except(before).Where(one => one != added));
            foreach (var made in required.Append(added))
                log.Made(made);
        }

        public override void Report(EditResult result)
        {
            result.Items.AddRange(required.Select(one => one.GetType().Name));
            result.Values = assignment!.ReadBack();
        }
    }
}
