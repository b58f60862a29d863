#nullable disable
using System;
using System.IO;
using System.Linq;
using System.Text;
using Standin;
using UnityEngine.Rendering;

namespace Standin
{
    /// <summary>The stand-in can't render, build or fetch. It writes what it was asked to Logs/Asked.log.</summary>
    static class Asked
    {
        public static void Note(string line)
        {
            Native.RequireMainThread();
            File.AppendAllText("Logs/Asked.log", line + "\n");
        }

        public static bool HasArgument(string name) => Environment.GetCommandLineArgs().Contains(name);
    }
}

namespace UnityEngine.Rendering
{
    public enum GraphicsDeviceType
    {
        Null = 4,
        OpenGLCore = 17,
        Vulkan = 21,
    }
}

namespace UnityEngine
{
    public enum FilterMode
    {
        Point,
        Bilinear,
    }

    public enum TextureFormat
    {
        RGB24 = 3,
    }

    public sealed partial class SystemInfo
    {
        public static GraphicsDeviceType graphicsDeviceType =>
            Asked.HasArgument("-nographics") ? GraphicsDeviceType.Null
            : Asked.HasArgument("-force-vulkan") ? GraphicsDeviceType.Vulkan
            : GraphicsDeviceType.OpenGLCore;

        public static bool graphicsUVStartsAtTop => graphicsDeviceType == GraphicsDeviceType.Vulkan;
    }

    public partial class Texture
    {
        public int width { get; internal set; }
        public int height { get; internal set; }
        public FilterMode filterMode { get; set; }

        internal string Size => $"{width}x{height}";
    }

    public partial class RenderTexture : Texture
    {
        // Odd, so that it is no native object's id.
        internal RenderTexture(int width, int height) => (this.width, this.height, id) = (width, height, 1);

        public static RenderTexture active { get; set; }

        public static RenderTexture GetTemporary(int width, int height, int depthBuffer) =>
            new RenderTexture(width, height);

        public static void ReleaseTemporary(RenderTexture temp) => Asked.Note($"ReleaseTemporary {temp.Size}");

        public bool IsCreated() => true;
    }

    public sealed partial class Texture2D
    {
        internal Texture2D() { }

        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain)
        {
            (this.width, this.height) = (width, height);
            Wrappers.Register(this, Native.Get(Objects.CreateScript, nameof(Texture2D), nameof(Texture2D)));
        }

        public void ReadPixels(Rect source, int destX, int destY) =>
            Asked.Note($"ReadPixels {source.width}x{source.height} of {RenderTexture.active.Size}");
    }

    /// <summary>What these return is no picture.</summary>
    public static partial class ImageConversion
    {
        public static byte[] EncodeToPNG(this Texture2D tex) => Encoding.ASCII.GetBytes($"PNG {tex.Size}");

        public static byte[] EncodeToJPG(this Texture2D tex, int quality) =>
            Encoding.ASCII.GetBytes($"JPEG {tex.Size}");
    }

    public partial class Graphics
    {
        public static void Blit(Texture source, RenderTexture dest, Vector2 scale, Vector2 offset)
        {
            Asked.Note($"Blit {source.Size} to {dest.Size}{(scale.y < 0 ? " flipped" : "")}");
            RenderTexture.active = dest;
        }
    }

    public sealed partial class Camera
    {
        public static Camera[] allCameras => FindObjectsOfType<Camera>().Where(each => each.enabled).ToArray();

        public RenderTexture targetTexture { get; set; }
        public int pixelWidth => 1920;
        public int pixelHeight => 1080;

        public void Render() => Asked.Note($"Render {(id == 1 ? "SceneCamera" : name)} into {targetTexture?.Size}");
    }

    public sealed partial class AssetBundleManifest : Object
    {
        readonly string[] names;

        internal AssetBundleManifest(string[] names) => (this.names, id) = (names, 1);

        public string[] GetAllAssetBundles() => names;
    }
}
