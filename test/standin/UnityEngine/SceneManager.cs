#nullable disable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Standin;

namespace UnityEngine.SceneManagement
{
    public partial struct Scene
    {
        internal Scene(int handle) => this.handle = handle;

        SceneFacts Facts => Native.Get(Scenes.Facts, handle);

        public int handle { get; }
        public string path => Facts is { Valid: true } facts ? facts.Path : null;
        public string name => Path.GetFileNameWithoutExtension(path);
        public bool isLoaded => Facts.Loaded;
        public bool isDirty => Facts.Dirty;
        internal int dirtyID => Native.Get(Scenes.DirtyId, handle);
        public int rootCount => Facts.RootCount;

        public bool IsValid() => Facts.Valid;

        public GameObject[] GetRootGameObjects() =>
            Native.Get(Scenes.Roots, handle).Select(Wrappers.Of<GameObject>).ToArray();

        public void GetRootGameObjects(List<GameObject> rootGameObjects)
        {
            rootGameObjects.Clear();
            rootGameObjects.AddRange(GetRootGameObjects());
        }

        public static bool operator ==(Scene lhs, Scene rhs) => lhs.handle == rhs.handle;

        public static bool operator !=(Scene lhs, Scene rhs) => lhs.handle != rhs.handle;

        public override bool Equals(object other) => other is Scene scene && scene == this;

        public override int GetHashCode() => handle;
    }

    public partial class SceneManager
    {
        public static int sceneCount => Native.Get(Scenes.Handles).Length;

        public static Scene GetActiveScene() => new Scene(Native.Get(Scenes.ActiveHandle));

        public static bool SetActiveScene(Scene scene) => Native.Get(Scenes.SetActive, scene.handle);

        public static Scene GetSceneAt(int index) => new Scene(Native.Get(Scenes.Handles)[index]);

        public static Scene GetSceneByPath(string scenePath) =>
            Native
                .Get(Scenes.Handles)
                .Select(handle => new Scene(handle))
                .FirstOrDefault(scene => string.Equals(scene.path, scenePath, StringComparison.OrdinalIgnoreCase));

        public static void MoveGameObjectToScene(GameObject go, Scene scene) =>
            Native.Do(GameObjects.MoveToScene, go.id, scene.handle);
    }
}
