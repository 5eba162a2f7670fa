// Stand-ins for the part of Unity that the exported script uses, and a Main that runs its menu
// item twice and prints the scene.
using System;
using System.Collections.Generic;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEngine;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }

    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
    }

    public struct Quaternion
    {
        public float yaw;
        public static Quaternion Euler(float x, float y, float z) { return new Quaternion { yaw = y }; }
    }

    public struct Color32
    {
        public byte[] channels;
        public byte this[int index] { get { return channels[index]; } }
    }

    public static class Mathf
    {
        public static float Max(float a, float b) { return Math.Max(a, b); }
        public static float Round(float f) { return (float)Math.Round(f); }
    }

    public static class Debug { public static void LogWarning(object message) { Console.Error.WriteLine(message); } }

    public struct Scene { }

    public class Object
    {
        public virtual string name { get; set; }
        public static void DestroyImmediate(Object target) { }
    }

    public class Component : Object
    {
        public GameObject gameObject;
        public override string name { get { return gameObject.name; } set { gameObject.name = value; } }
        public T GetComponent<T>() { return gameObject.components.OfType<T>().First(); }
    }

    public class Transform : Component
    {
        public Vector3 localPosition, localScale;
        public Quaternion localRotation;
        public Transform parent;
        public List<Transform> children = new List<Transform>();
        public Transform Find(string n) { return children.Find(c => c.name == n); }
        public void SetParent(Transform parent, bool worldPositionStays) { this.parent = parent; parent.children.Add(this); }
    }

    public class GameObject : Object
    {
        public static List<GameObject> all = new List<GameObject>();
        public List<Component> components = new List<Component>();
        public Transform transform;
        public Scene scene;
        public bool activeSelf = true;
        public GameObject(string name) { this.name = name; transform = AddComponent<Transform>(); all.Add(this); }
        public static GameObject Find(string path) { return all.Find(g => "/" + g.name == path); }
        public void SetActive(bool value) { activeSelf = value; }
        public T[] GetComponentsInChildren<T>() { return components.OfType<T>().Concat(transform.children.SelectMany(c => c.gameObject.GetComponentsInChildren<T>())).ToArray(); }
        public T AddComponent<T>() where T : Component, new()
        {
            var component = new T { gameObject = this };
            components.Add(component);
            return component;
        }
    }

    public class Mesh : Object { }
    public class MeshFilter : Component { public Mesh sharedMesh; }
    public class MeshCollider : Component { public Mesh sharedMesh; }

    public enum TextureFormat { RGBA32 }
    public enum TextureWrapMode { Repeat, Clamp }

    public class Texture2D : Object
    {
        public int width, height;
        public Color32[] pixels; // from the bottom row up
        public Texture2D() { }
        public Texture2D(int width, int height, TextureFormat format, bool mipChain, bool linear) { }
        public Color32[] GetPixels32() { return pixels; }
    }

    public static class ImageConversion
    {
        // It reads only what the exporter writes: RGBA, with filter 4 on every row.
        public static bool LoadImage(this Texture2D texture, byte[] png)
        {
            Func<int, int> number = at => png[at] << 24 | png[at + 1] << 16 | png[at + 2] << 8 | png[at + 3];
            int width = texture.width = number(16), height = texture.height = number(20);
            var packed = new MemoryStream();
            for (int at = 8; at < png.Length; at += 12 + number(at))
                if (png[at + 5] == 'D')
                    packed.Write(png, at + 8, number(at));
            packed.Position = 2;
            var rows = new DeflateStream(packed, CompressionMode.Decompress);
            var bytes = new byte[height + 1, 4 * width + 4];
            texture.pixels = new Color32[width * height];
            for (int y = 1; y <= height; y++)
            {
                if (rows.ReadByte() != 4)
                    return false;
                for (int i = 4; i < 4 * width + 4; i++)
                {
                    int[] near = { bytes[y, i - 4], bytes[y - 1, i], bytes[y - 1, i - 4] };
                    bytes[y, i] = (byte)(rows.ReadByte() + near.OrderBy(v => Math.Abs(near[0] + near[1] - near[2] - v)).First());
                }
                for (int x = 0; x < width; x++)
                    texture.pixels[(height - y) * width + x].channels = Enumerable.Range(4 * x + 4, 4).Select(i => bytes[y, i]).ToArray();
            }
            return png[25] == 6;
        }
    }

    public static class JsonUtility
    {
        // It fills an object's one array with flat objects.
        public static T FromJson<T>(string json) where T : new()
        {
            var field = typeof(T).GetFields().Single(f => json.StartsWith("{\"" + f.Name + "\":["));
            MatchCollection items = Regex.Matches(json, "{[^{}]*}");
            Array array = Array.CreateInstance(field.FieldType.GetElementType(), items.Count);
            for (int i = 0; i < items.Count; i++)
            {
                object item = Activator.CreateInstance(field.FieldType.GetElementType());
                foreach (var member in item.GetType().GetFields())
                {
                    string text = Regex.Match(items[i].Value, "\"" + member.Name + "\":(\\[.*?]|[^,}]*)").Groups[1].Value.Trim('[', ']', '"');
                    member.SetValue(item, member.FieldType.IsArray ? text.Split(',').Select(float.Parse).ToArray() : Convert.ChangeType(text, member.FieldType));
                }
                array.SetValue(item, i);
            }
            var whole = new T();
            field.SetValue(whole, array);
            return whole;
        }
    }

    public class TerrainLayer : Object
    {
        public Texture2D diffuseTexture, normalMapTexture;
        public Vector2 tileSize;
    }

    public class TerrainData : Object
    {
        public int heightmapResolution, alphamapResolution;
        public TerrainLayer[] terrainLayers = { };
        public float[,,] alphamaps;
        public void SetAlphamaps(int x, int y, float[,,] map)
        {
            if (map.GetLength(0) != alphamapResolution || map.GetLength(2) != terrainLayers.Length)
                throw new ArgumentException("the map does not fit the terrain");
            alphamaps = map;
        }
        public Vector3 size;
        public float[,] heights;
        public void SetHeights(int xBase, int yBase, float[,] heights) { this.heights = heights; }
    }

    public class TerrainCollider : Component { public TerrainData terrainData; }

    public class Terrain : Component
    {
        public TerrainData terrainData;
        public bool allowAutoConnect;
        public Terrain[] neighbours;
        public void SetNeighbors(Terrain left, Terrain top, Terrain right, Terrain bottom) { neighbours = new[] { left, top, right, bottom }; }
        public static GameObject CreateTerrainGameObject(TerrainData data)
        {
            var made = new GameObject("Terrain");
            made.AddComponent<Terrain>().terrainData = made.AddComponent<TerrainCollider>().terrainData = data;
            return made;
        }
    }
}

namespace UnityEditor
{
    using Object = UnityEngine.Object;

    public class MenuItem : Attribute { public MenuItem(string itemName) { } }

    public static class Undo
    {
        public static void RegisterCreatedObjectUndo(Object made, string name) { }
        public static void DestroyObjectImmediate(GameObject old)
        {
            old.transform.parent.children.Remove(old.transform);
            foreach (Transform part in old.GetComponentsInChildren<Transform>())
                GameObject.all.Remove(part.gameObject);
        }
    }

    public static class PrefabUtility
    {
        public static Object InstantiatePrefab(Object prefab)
        {
            var made = new GameObject(prefab.name);
            made.AddComponent<MeshFilter>().sharedMesh = new Mesh();
            return made;
        }
    }

    public enum TextureImporterType { Default, NormalMap }

    public class AssetImporter
    {
        public static AssetImporter GetAtPath(string path) { return File.Exists(path) ? new TextureImporter() : null; }
        public void SaveAndReimport() { }
    }

    public class TextureImporter : AssetImporter
    {
        public TextureImporterType textureType;
        public TextureWrapMode wrapMode;
    }

    public static class EditorUtility { public static void SetDirty(Object target) { } }
    namespace SceneManagement { public static class EditorSceneManager { public static void MarkSceneDirty(Scene scene) { } } }

    public static class AssetDatabase
    {
        static Dictionary<string, Object> assets = new Dictionary<string, Object>();
        public static string[] GetAllAssetPaths() { return Directory.GetFiles("Assets", "*", SearchOption.AllDirectories); }
        public static bool IsValidFolder(string path) { return Directory.Exists(path); }
        public static void CreateFolder(string parent, string name) { Directory.CreateDirectory(parent + "/" + name); }
        public static void CreateAsset(Object asset, string path) { assets.Add(path, asset); }
        public static T LoadAssetAtPath<T>(string path) where T : Object
        {
            if (!assets.ContainsKey(path) && File.Exists(path))
                assets[path] = path.EndsWith(".png") ? (Object)new Texture2D { name = Path.GetFileName(path) } : new GameObject(path);
            return assets.ContainsKey(path) ? (T)assets[path] : null;
        }
        public static void SaveAssets() { }
    }
}

static class Program
{
    // Prints "sample X Y Z" for each vertex, and "link DX DZ SIDE" for each neighbour. What is dressed adds
    // "layer METRES COLOUR NORMAL", "weight X Z W" of the last layer, and "prop X Y Z YAW SCALE COLLIDERS NAME", with NAME in hexadecimal.
    static void Main(string[] args)
    {
        Directory.SetCurrentDirectory(args[0]);
        System.Threading.Thread.CurrentThread.CurrentCulture = System.Globalization.CultureInfo.InvariantCulture;
        var item = typeof(Program).Assembly.GetTypes().SelectMany(t => t.GetMethods()).Single(m => m.IsDefined(typeof(UnityEditor.MenuItem), false));
        item.Invoke(null, null);
        item.Invoke(null, null);
        foreach (Terrain terrain in GameObject.all.Where(g => g.activeSelf).SelectMany(g => g.components.OfType<Terrain>()))
        {
            TerrainData data = terrain.terrainData;
            Vector3 at = terrain.gameObject.transform.localPosition;
            int cells = data.heightmapResolution - 1;
            for (int z = 0; z <= cells; z++)
                for (int x = 0; x <= cells; x++)
                    Console.WriteLine("sample {0} {1} {2}", at.x + data.size.x * x / cells, at.y + data.size.y * data.heights[z, x], at.z + data.size.z * z / cells);
            for (int side = 0; side < 4; side++)
                if (terrain.neighbours[side] != null)
                {
                    Vector3 next = terrain.neighbours[side].gameObject.transform.localPosition;
                    Console.WriteLine("link {0} {1} {2}", next.x - at.x, next.z - at.z, side);
                }
            foreach (TerrainLayer layer in data.terrainLayers)
                Console.WriteLine("layer {0} {1} {2}", layer.tileSize.x, layer.diffuseTexture.name, layer.normalMapTexture == null ? "none" : layer.normalMapTexture.name);
            for (int z = 0, last = data.alphamapResolution - 1; z <= last; z++)
                for (int x = 0; x <= last; x++)
                    Console.WriteLine("weight {0} {1} {2}", at.x + data.size.x * x / last, at.z + data.size.z * z / last, data.alphamaps[z, x, data.terrainLayers.Length - 1]);
        }
        foreach (Transform prop in GameObject.all.Where(g => g.name == "Props").SelectMany(g => g.transform.children))
            Console.WriteLine("prop {0} {1} {2} {3} {4} {5} {6}", prop.localPosition.x, prop.localPosition.y, prop.localPosition.z, prop.localRotation.yaw, prop.localScale.y,
                prop.gameObject.GetComponentsInChildren<MeshCollider>().Length, BitConverter.ToString(System.Text.Encoding.UTF8.GetBytes(prop.name)).Replace("-", ""));
    }
}
