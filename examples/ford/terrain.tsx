<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="terrain" tilewidth="16" tileheight="16" tilecount="5" columns="5">
 <image source="terrain.png" width="80" height="16"/>
 <tile id="0" type="grass"/>
 <tile id="1" type="wall">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2" type="water">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3" type="mud">
  <properties>
   <property name="cost" type="int" value="4"/>
  </properties>
 </tile>
 <tile id="4" type="ford">
  <properties>
   <property name="cost" type="int" value="2"/>
  </properties>
 </tile>
</tileset>
