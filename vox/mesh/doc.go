// Package mesh takes a world to a game engine as triangles, and brings meshes in as voxels.
//
// [Plan] measures an export, and [ExportPlan.Write] writes it as binary glTF or as OBJ.
// [ReadFile] reads glTF, GLB, OBJ, STL and PLY. [Model.Voxelise] turns that into a scene, and [Model.VoxeliseParts] into objects.
// docs/meshes.md has the rules and the limits.
package mesh
