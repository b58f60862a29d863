using System;
using System.Collections.Generic;
using Sceneward;
using UnityEditor;
using UnityEngine;

// Copy this file into an Editor folder of your project, such as Assets/Editor.
[ToolDescription("Place instances of a prefab in a row.")]
[ToolHazard(ToolHazard.Write)]
public class PlaceRowTool : IUnityTool<PlaceRowTool.Parameters>
{
    public class Parameters
    {
        [ToolRequired]
        public GameObject Prefab;

        [ToolDescription("Without it they are roots of the active scene")]
        public Transform Parent;

        public int Count = 3;

        [ToolDescription("From one instance to the next")]
        public Vector3 Step = new Vector3(1, 0, 0);
    }

    public object Run(Parameters parameters)
    {
        if (!EditorUtility.IsPersistent(parameters.Prefab))
            throw new ArgumentException("prefab must be a prefab asset.");
        if (parameters.Count < 1 || parameters.Count > 100)
            throw new ArgumentException("count must be from 1 to 100.");

        var placed = new List<GameObject>();
        for (var index = 0; index < parameters.Count; index++)
        {
            var instance = (GameObject)PrefabUtility.InstantiatePrefab(parameters.Prefab);
            instance.transform.SetParent(parameters.Parent, false);
            instance.transform.localPosition = parameters.Step * index;
            PrefabUtility.RecordPrefabInstancePropertyModifications(instance.transform);
            Undo.RegisterCreatedObjectUndo(instance, "Place Row");
            placed.Add(instance);
        }
        return new { placed };
    }
}
