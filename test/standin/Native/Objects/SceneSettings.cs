using System.Linq;

namespace Standin
{
    /// <summary>In Unity every scene has RenderSettings. Here a new scene gets them when they are first asked for.</summary>
    public static class SceneSettings
    {
        const int RenderSettingsClass = 104;
        const int RenderSettingsFileId = 2;

        public static int RenderSettings()
        {
            var scene = Scenes.Active;
            if (
                scene.Objects.Values.FirstOrDefault(item => item.Alive && item.ClassId == RenderSettingsClass) is
                { } own
            )
                return own.Id;
            var made = new NativeObject(false)
            {
                ClassId = RenderSettingsClass,
                Type = "RenderSettings",
                Data = YamlReader.ReadMap("m_ObjectHideFlags: 0\nm_Fog: 0\nm_AmbientIntensity: 1"),
                Alive = true,
            };
            scene.Adopt(made, RenderSettingsFileId);
            return made.Id;
        }
    }
}
