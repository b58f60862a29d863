#nullable enable
using System;
using System.Collections.Generic;
using UnityEditor;
using UnityEngine;

namespace Sceneward.Window
{
    /// <summary>Draws a <see cref="WindowPresenter"/>. Only its menu item opens it.</summary>
    internal sealed class ScenewardWindow : EditorWindow
    {
        [NonSerialized]
        WindowPresenter? presenter;

        [NonSerialized]
        GUIStyle? plain;

        [NonSerialized]
        GUIStyle? bold;

        // The clicked action runs after the drawing, because IMGUI needs the same controls throughout an event.
        [NonSerialized]
        Action? chosen;
        Vector2 scroll;

        [MenuItem("Window/Sceneward")]
        static void Open() => GetWindow<ScenewardWindow>("Sceneward");

        // Unity calls this ten times a second, and only while the window is open.
        void OnInspectorUpdate()
        {
            presenter ??= WindowSetup.NewPresenter?.Invoke();
            if (presenter?.Poll() == true)
                Repaint();
        }

        void OnGUI()
        {
            plain ??= new GUIStyle(EditorStyles.wordWrappedLabel) { richText = false };
            bold ??= new GUIStyle(EditorStyles.boldLabel) { richText = false, wordWrap = true };
            if (presenter == null)
            {
                Label(WindowSetup.NewPresenter == null ? "Sceneward runs only in the project's main Editor." : "");
                return;
            }
            scroll = EditorGUILayout.BeginScrollView(scroll);
            Draw(presenter);
            EditorGUILayout.EndScrollView();
            if (chosen is not { } action)
                return;
            chosen = null;
            action();
            Repaint();
        }

        void Draw(WindowPresenter shown)
        {
            Toggle("Allow connections", shown.IsOn, shown.SetOn);
            Label(shown.Status);

            // Approvals come before the lists that grow by themselves, which would move the buttons.
            Section("Waiting for approval", shown.Questions, card => Draw(shown, card));
            if (shown.Notice != "")
                GUILayout.Label(shown.Notice, bold);
            Section("Always allowed", shown.Always, always =>
            {
                GUILayout.BeginHorizontal();
                Label(always.Label);
                GUILayout.FlexibleSpace();
                Button("Take back", () => shown.Revoke(always.Tool));
                GUILayout.EndHorizontal();
            });
            Section("Commands", shown.Families, family =>
                Toggle(family.Name, family.IsOn, on => shown.SetFamily(family.Name, on))
            );
            Section("Clients", shown.Clients, Label);
            Section("Recent calls", shown.Calls, Label);
        }

        void Draw(WindowPresenter shown, QuestionCard card)
        {
            GUILayout.Label(card.Title, bold);
            Label(card.Needs);
            Label(card.Page);
            GUILayout.BeginHorizontal();
            if (card.PageLabel != null)
            {
                Button("<", () => card.TurnPage(-1));
                Label(card.PageLabel);
                Button(">", () => card.TurnPage(1));
            }
            GUI.enabled = card.CanAnswer;
            Button("Allow once", () => shown.Respond(card, Answer.Once));
            Button("Always allow", () => shown.Respond(card, Answer.Always));
            Button("No", () => shown.Respond(card, Answer.No));
            GUI.enabled = true;
            GUILayout.EndHorizontal();
        }

        void Section<T>(string title, IReadOnlyList<T> items, Action<T> draw)
        {
            GUILayout.Space(8);
            GUILayout.Label(title, bold);
            foreach (var item in items)
                draw(item);
            if (items.Count == 0)
                Label("None.");
        }

        void Label(string text) => GUILayout.Label(text, plain);

        void Button(string text, Action action)
        {
            if (GUILayout.Button(text))
                chosen = action;
        }

        void Toggle(string text, bool isOn, Action<bool> set)
        {
            if (EditorGUILayout.ToggleLeft(text, isOn) != isOn)
                chosen = () => set(!isOn);
        }
    }
}
