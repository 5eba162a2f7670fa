// Stand-ins for the part of Unity that the exported script uses, and a Main that runs its menu
// item twice and prints the scene.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEngine;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }

    public struct Scene { }

    public class Object { public virtual string name { get; set; } }

    public class Component : Object
    {
        public GameObject gameObject;
        public override string name { get { return gameObject.name; } set { gameObject.name = value; } }
        public T GetComponent<T>() { return gameObject.components.OfType<T>().First(); }
    }

    public class Transform : Component
    {
        public Vector3 localPosition;
        public List<Transform> children = new List<Transform>();
        public Transform Find(string n) { return children.Find(c => c.name == n); }
        public void SetParent(Transform parent, bool worldPositionStays) { parent.children.Add(this); }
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
        public T[] GetComponentsInChildren<T>() { return transform.children.Select(c => c.GetComponent<T>()).ToArray(); }
        public T AddComponent<T>() where T : Component, new()
        {
            var component = new T { gameObject = this };
            components.Add(component);
            return component;
        }
    }

    public class TerrainData : Object
    {
        public int heightmapResolution;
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
    public static class Undo { public static void RegisterCreatedObjectUndo(Object made, string name) { } }
    public static class EditorUtility { public static void SetDirty(Object target) { } }
    namespace SceneManagement { public static class EditorSceneManager { public static void MarkSceneDirty(Scene scene) { } } }

    public static class AssetDatabase
    {
        static Dictionary<string, Object> assets = new Dictionary<string, Object>();
        public static string[] GetAllAssetPaths() { return Directory.GetFiles("Assets", "*", SearchOption.AllDirectories); }
        public static bool IsValidFolder(string path) { return Directory.Exists(path); }
        public static void CreateFolder(string parent, string name) { Directory.CreateDirectory(parent + "/" + name); }
        public static void CreateAsset(Object asset, string path) { assets.Add(path, asset); }
        public static T LoadAssetAtPath<T>(string path) where T : Object { return assets.ContainsKey(path) ? (T)assets[path] : null; }
        public static void SaveAssets() { }
    }
}

static class Program
{
    // Prints "sample X Y Z" for each vertex, and "link DX DZ SIDE" for each neighbour.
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
        }
    }
}
