#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

namespace Sceneward.Commands
{
    /// <summary>Draws a view and scales it on the GPU. It opens no window, and brings none to the front.</summary>
    internal sealed class Screenshot
    {
        const int JpegQuality = 85;

        readonly ScreenshotRequest request;
        readonly ScreenshotReply reply = new();
        readonly List<RenderTexture> temporaries = new();

        Screenshot(ScreenshotRequest request) => this.request = request;

        [Command(nameof(Request.Screenshot), "play", CommandKind.Read)]
        public static ScreenshotReply Take(ScreenshotRequest request)
        {
            if (SystemInfo.graphicsDeviceType == GraphicsDeviceType.Null)
                throw new CommandException(Codes.Unsupported, "This Editor runs with -nographics, and draws nothing.");
            var shot = new Screenshot(request);
            var active = RenderTexture.active;
            try
            {
                if (request.Source == ScreenshotSource.GameView)
                    // The Game view flips its texture on such devices as it shows it (GameView.cs).
                    shot.Encode(GameView(), flip: SystemInfo.graphicsUVStartsAtTop);
                else
                    shot.Encode(shot.Render(shot.ChooseCamera()), flip: false);
                return shot.reply;
            }
            finally
            {
                RenderTexture.active = active;
                shot.temporaries.ForEach(RenderTexture.ReleaseTemporary);
            }
        }

        static CommandException NoPicture(string why) =>
            new CommandException(Codes.Unsupported, why).Because(FailureReason.ViewUnavailable);

        static RenderTexture GameView()
        {
            if (!GameViews.AreReachable)
                throw Internals
                    .Missing("PlayModeView that we know", "its Game view can't be read")
                    .Because(FailureReason.ViewUnavailable);
            var view = GameViews.Main;
            if (view == null)
                throw NoPicture("No Game view is open.");
            // hasFocus only says that it is the front tab of its dock (EditorWindow.cs).
            if (!view.hasFocus)
                throw NoPicture("The Game view is hidden behind another tab, so Unity does not draw it.");
            var texture = GameViews.Draw(view);
            return texture != null && texture.IsCreated()
                ? texture
                : throw NoPicture("The Game view has drawn nothing yet.");
        }

        Camera ChooseCamera()
        {
            if (request.Source == ScreenshotSource.SceneView)
            {
                var view = SceneView.lastActiveSceneView;
                return view != null && view.camera != null ? view.camera : throw NoPicture("No Scene view is open.");
            }
            var owner =
                request.Camera == null
                    ? Camera
                        .allCameras.Select(each => each.gameObject)
                        .OrderBy(each => !each.CompareTag("MainCamera"))
                        .FirstOrDefault()
                    : new EditSite("").GameObject(request.Camera);
            if (owner == null)
                throw new CommandException(Codes.ObjectNotFound, "The open scenes have no enabled camera.");
            reply.Camera = SceneScope.Of(owner).PathOf(owner);
            var camera = owner.GetComponent<Camera>();
            return camera != null
                ? camera
                : throw new CommandException(Codes.InvalidArgument, $"{reply.Camera} has no Camera.");
        }

        RenderTexture Render(Camera camera)
        {
            if (camera.pixelWidth < 1 || camera.pixelHeight < 1)
                throw NoPicture("That camera's viewport is empty.");
            var texture = Temporary(camera.pixelWidth, camera.pixelHeight, depthBits: 24);
            var target = camera.targetTexture;
            try
            {
                camera.targetTexture = texture;
                camera.Render();
            }
            finally
            {
                camera.targetTexture = target;
            }
            return texture;
        }

        void Encode(RenderTexture source, bool flip)
        {
            (reply.SourceWidth, reply.SourceHeight) = ((uint)source.width, (uint)source.height);
            var scale = Math.Min(1.0, (double)request.MaxSize / Math.Max(source.width, source.height));
            var width = Math.Max(1, (int)Math.Round(source.width * scale));
            var height = Math.Max(1, (int)Math.Round(source.height * scale));
            // One bilinear step to less than half skips pixels, and thin lines and text with them.
            while (source.width > 2 * width && source.height > 2 * height)
                source = Copy(source, source.width / 2, source.height / 2, flip: false);
            RenderTexture.active = Copy(source, width, height, flip);
            // With no alpha, which a game leaves undefined.
            var pixels = new Texture2D(width, height, TextureFormat.RGB24, false);
            try
            {
                pixels.ReadPixels(new Rect(0, 0, width, height), 0, 0);
                reply.Image = request.Jpeg ? pixels.EncodeToJPG(JpegQuality) : pixels.EncodeToPNG();
            }
            finally
            {
                UnityEngine.Object.DestroyImmediate(pixels);
            }
            (reply.Width, reply.Height) = ((uint)width, (uint)height);
        }

        RenderTexture Copy(RenderTexture source, int width, int height, bool flip)
        {
            var copy = Temporary(width, height, depthBits: 0);
            // The Game view's is Point while it is zoomed in.
            var filter = source.filterMode;
            source.filterMode = FilterMode.Bilinear;
            Graphics.Blit(source, copy, new Vector2(1, flip ? -1 : 1), new Vector2(0, flip ? 1 : 0));
            source.filterMode = filter;
            return copy;
        }

        RenderTexture Temporary(int width, int height, int depthBits)
        {
            var texture = RenderTexture.GetTemporary(width, height, depthBits);
            temporaries.Add(texture);
            return texture;
        }
    }
}
