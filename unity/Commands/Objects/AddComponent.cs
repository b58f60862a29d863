#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using static Sceneward.Commands.Refusals;
using static Sceneward.Protocol.FailureReason;

namespace Sceneward.Commands
{
    internal sealed class AddComponent : ObjectEdit
    {
        readonly GameObject owner;
        readonly Type type;
        readonly List<GivenField> values;
        Assignment? assignment;

        public AddComponent(EditSite site, SceneEdit wanted)
            : base(site)
        {
            owner = site.GameObject(wanted.Targets[0]);
            type = TypeNames.Find(wanted.Add!.Type, typeof(Component));
            values = wanted.Values;
            RefuseUnfit(owner, type);
            (Result.Type, Result.Target) = (type.Name, Place.PathOf(owner));
        }

        public static void RefuseUnfit(GameObject owner, Type type)
        {
            if (new[] { typeof(Component), typeof(Behaviour), typeof(MonoBehaviour), typeof(Transform) }.Contains(type))
                throw Invalid(BaseComponent, ("type", type.Name));
            for (var each = type; each != null; each = each.BaseType)
                if (each.IsDefined(typeof(DisallowMultipleComponent), false) && owner.GetComponent(each) != null)
                    throw Invalid(OnlyOneAllowed, ("name", owner.name), ("type", each.Name));
        }

        public override void Apply(InverseLog log)
        {
            var before = References.WithComponents(owner);
            log.MayReplaceTransform(owner, Add);
            var required = References.WithComponents(owner).Except(before).Where(one => one != Subject).ToList();
            Result.Items.AddRange(required.Select(one => one.GetType().Name));
            foreach (var made in required.Append(Subject!).Where(one => one is not Transform))
                log.Made(made);
        }

        void Add()
        {
            var added = Undo.AddComponent(owner, type);
            if (added == null)
                throw Invalid(ComponentNotAdded, ("name", owner.name), ("type", type.Name));
            (Subject, IsSubjectNew) = (added, true);
            assignment = new Assignment(added, values, Site, Result);
            assignment.Apply(InverseLog.None);
        }

        public override void Report() => assignment!.ReadBack();
    }
}
