#nullable disable
namespace UnityEngine
{
    public partial struct LayerMask
    {
        public static int NameToLayer(string layerName)
        {
            for (var layer = 0; layer < 32; layer++)
                if (LayerToName(layer) == layerName)
                    return layer;
            return -1;
        }
    }
}
