# packaging/package fills in the variables, appends the dependencies, and runs nfpm beside the folder "root".
name: karst
version: ${VERSION}
arch: amd64
section: graphics
priority: optional
maintainer: ${MAINTAINER}
license: MIT
description: |-
  voxel world editor with a live path tracer
  Karst sculpts endless voxel worlds in their final light. It has generators
  for caverns, castles and terrain, brushes, prefabs, scripts, and checks of
  where a player can walk. It reads and writes MagicaVoxel files and meshes,
  and renders final pictures.
  .
  It draws with Vulkan, on the CPU if there is no GPU.
deb:
  compression: xz
contents:
  - {src: root/usr, dst: /usr, type: tree}
suggests:
  - ffmpeg
  - fonts-noto-cjk
  - vulkan-validationlayers
  - xdg-utils
  - xwayland
