<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="props" tilewidth="16" tileheight="16" tilecount="4" columns="2">
 <tileoffset x="0" y="4"/>
 <image source="tiles.png" width="32" height="32"/>
</tileset>
