<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-karst">
    <comment>Karst project</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="karst"/>
    <generic-icon name="karst"/>
    <glob pattern="*.karst"/>
    <!-- SQLite's application_id. The priority is above that of any SQLite database. -->
    <magic priority="80">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="KRST"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-magicavoxel">
    <comment>MagicaVoxel model</comment>
    <icon name="karst"/>
    <generic-icon name="karst"/>
    <glob pattern="*.vox"/>
    <magic priority="50">
      <match type="string" offset="0" value="VOX ">
        <match type="string" offset="8" value="MAIN"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-sponge-schematic">
    <comment>Minecraft schematic</comment>
    <sub-class-of type="application/gzip"/>
    <icon name="karst"/>
    <generic-icon name="karst"/>
    <glob pattern="*.schem"/>
  </mime-type>
  <mime-type type="application/x-litematic">
    <comment>Litematica schematic</comment>
    <sub-class-of type="application/gzip"/>
    <icon name="karst"/>
    <generic-icon name="karst"/>
    <glob pattern="*.litematic"/>
  </mime-type>
</mime-info>
