version: "2"
run:
  tests: true
  timeout: 10m
linters:
  default: standard
  enable: [depguard, errorlint, misspell, unconvert, nolintlint, revive]
  settings:
    misspell:
      locale: UK
      mode: restricted
      ignore-rules: [dialogs, color, center, gray, normalize, initialize, dialog, program, meter, license, synthesizing]
    revive:
      rules:
        - name: exported
          arguments: [disableStutteringCheck]
        - name: package-comments
        - name: receiver-naming
        - name: error-return
        - name: indent-error-flow
    # Imports point one way: world, scene, procgen, tools, sound, vox, projects, exchange, shaders, render, viewport, editor, app.
    depguard:
      rules:
        plumbing:
          files: ["${base-path}/internal/**"]
          list-mode: lax
          deny: [{pkg: karst/, desc: "internal is plumbing, and imports nothing above it"}]
          allow: [karst/internal]
        world:
          files: ["${base-path}/world/**", "!$test"]
          list-mode: lax
          deny: [{pkg: karst/, desc: world stands alone}]
          allow: [karst/world, karst/internal]
        scene:
          files: ["${base-path}/scene/**"]
          list-mode: lax
          deny: [{pkg: karst/, desc: scene may use world and the plain data of render}]
          allow: [karst/world, karst/scene, karst/render/budget, karst/render/look, karst/internal]
        procgen:
          files: ["**/procgen/**", "!**/procgen/script/**"]
          list-mode: lax
          deny: [{pkg: karst/, desc: procgen may use world}]
          allow: [karst/world, karst/procgen, karst/scene/property, karst/internal]
        tools:
          files: ["**/tools/**"]
          list-mode: lax
          deny: [{pkg: karst/, desc: "tools may use world, scene, procgen and the plain data of render"}]
          allow: [karst/world, karst/scene, karst/procgen, karst/tools, karst/render/budget, karst/render/look, karst/internal]
        sound:
          files: ["${base-path}/sound/**"]
          list-mode: lax
          deny: [{pkg: karst/, desc: "sound may use world, scene, procgen, tools and looks"}]
          allow: [karst/world, karst/scene, karst/procgen, karst/tools, karst/sound, karst/render/look, karst/internal]
        vox:
          files: ["**/vox/**", "**/procgen/script/**"]
          list-mode: lax
          deny: [{pkg: karst/, desc: "vox may use world, scene, procgen, tools, acoustics, looks and their daylight"}]
          allow: [karst/world, karst/procgen, karst/tools, karst/sound/acoustics, karst/vox, karst/scene, karst/render/look, karst/render/daylight, karst/internal]
        projects:
          files: ["**/projects/**"]
          list-mode: lax
          deny: [{pkg: karst/, desc: projects may use what is above it and the plain data of render}]
          allow: [karst/world, karst/procgen, karst/tools, karst/vox, karst/projects, karst/render/budget, karst/render/look, karst/scene, karst/internal]
        exchange:
          files: ["**/exchange/*.go", "**/exchange/internal/**"]
          list-mode: lax
          deny: [{pkg: karst/, desc: exchange may use projects and what that may}]
          allow: [karst/world, karst/procgen, karst/tools, karst/vox, karst/projects, karst/scene, karst/exchange, karst/render/look, karst/internal]
        shaders:
          files: ["${base-path}/shaders/**"]
          list-mode: lax
          deny: [{pkg: karst/, desc: the shaders stand alone}]
          allow: [karst/shaders, karst/internal]
        data:
          files: ["${base-path}/render/look/**", "${base-path}/render/budget/**"]
          list-mode: lax
          deny: [{pkg: karst/, desc: "looks and budgets are plain data, which scene holds"}]
          allow: [karst/world, karst/scene/property, karst/render/look, karst/render/budget, karst/internal]
        daylight:
          files: ["${base-path}/render/daylight/**", "${base-path}/render/internal/sky/**"]
          list-mode: lax
          deny: [{pkg: karst/, desc: "vox uses the daylight, which must need no GPU"}]
          allow: [karst/world, karst/scene/property, karst/render/look, karst/render/daylight, karst/render/internal/sky, karst/internal]
        render:
          files: ["**/render/**"]
          list-mode: lax
          deny:
            - {pkg: karst/viewport, desc: render is below the viewport}
            - {pkg: karst/editor, desc: render is below the editor}
            - {pkg: karst/app, desc: render is below the app}
        viewport:
          files: ["**/viewport/**"]
          list-mode: lax
          deny:
            - {pkg: karst/editor, desc: the viewport is below the editor}
            - {pkg: karst/app, desc: the viewport is below the app}
        editor:
          files: ["**/editor/**"]
          list-mode: lax
          deny: [{pkg: karst/app, desc: the editor knows no window}]
        features:
          files: ["**/editor/internal/**", "!**/editor/internal/rig/**", "!$test"]
          list-mode: lax
          deny: [{pkg: karst/editor/internal/feature/, desc: "only the editor's list names a feature; use an action's id, or an argument of New"}]
        cgo:
          files: ["${base-path}/world/**", "${base-path}/scene/**", "${base-path}/tools/**", "${base-path}/procgen/**", "${base-path}/sound/**", "${base-path}/vox/**",
            "${base-path}/render/look/**", "${base-path}/render/budget/**"]
          list-mode: lax
          deny:
            - {pkg: C$, desc: these packages build without cgo}
            - {pkg: github.com/AllenDang, desc: these packages build without cgo}
            - {pkg: github.com/mattn/go-sqlite3, desc: these packages build without cgo}
            - {pkg: karst/internal/heap, desc: these packages build without cgo}
        desktop:
          files: ["$all", "!**/app/window/**"]
          list-mode: lax
          deny:
            - {pkg: github.com/go-gl/glfw, desc: "it links X11 and GL, which servers lack"}
            - {pkg: github.com/sqweek/dialog, desc: "it links GTK, which servers lack"}
            - {pkg: github.com/ebitengine/oto, desc: "it links ALSA, which servers lack"}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
