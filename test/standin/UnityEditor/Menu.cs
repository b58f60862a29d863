#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Standin;
using UnityEngine;

namespace UnityEditor
{
    [AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
    public sealed partial class MenuItem : Attribute
    {
        public string menuItem;
        public bool validate;
        public int priority;

        public MenuItem(string itemName)
            : this(itemName, false) { }

        public MenuItem(string itemName, bool isValidateFunction)
            : this(itemName, isValidateFunction, 1000) { }

        public MenuItem(string itemName, bool isValidateFunction, int priority) =>
            (menuItem, validate, this.priority) = (itemName, isValidateFunction, priority);
    }

    public sealed partial class Menu
    {
        public static void SetChecked(string menuPath, bool isChecked) =>
            Native.Do(Session.Set, $"menu:{menuPath}", (object)isChecked);

        public static bool GetChecked(string menuPath) => Native.Get(Session.Get, $"menu:{menuPath}") is true;

        static string PathOf(MenuItem item) => Regex.Replace(item.menuItem, @" [%#&_]\S*$", "");

        internal static IEnumerable<string> Paths =>
            Scripting
                .MethodsWith<MenuItem>()
                .SelectMany(method => method.GetCustomAttributes<MenuItem>())
                .Select(PathOf)
                .Distinct();

        static IEnumerable<MethodInfo> Methods(string path, bool validate) =>
            Scripting
                .MethodsWith<MenuItem>()
                .Where(method =>
                    method
                        .GetCustomAttributes<MenuItem>()
                        .Any(item => item.validate == validate && PathOf(item) == path)
                );

        internal static void GetMenuItemDefaultShortcuts(
            List<string> outItemNames,
            List<string> outItemDefaultShortcuts
        )
        {
            Native.RequireMainThread();
            foreach (var path in Paths.Where(Exists))
            {
                outItemNames.Add(path);
                outItemDefaultShortcuts.Add("");
            }
        }

        internal static bool Exists(string path) => Methods(path, false).Any();

        public static bool GetEnabled(string menuPath)
        {
            var enabled = Exists(menuPath);
            foreach (var validator in Methods(menuPath, true))
                Debug.Guard(() => enabled &= validator.Invoke(null, null) is true);
            return enabled;
        }

        internal static bool Execute(string path)
        {
            var enabled = GetEnabled(path);
            if (enabled)
                Debug.Guard(() => Methods(path, false).First().Invoke(null, null));
            return enabled;
        }
    }
}
