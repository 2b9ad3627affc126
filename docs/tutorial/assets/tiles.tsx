<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="16" tileheight="16" tilecount="176" columns="16">
 <image source="tiles.png" width="256" height="176"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="ledge"/>
 <tile id="3" type="hazard"/>
 <tile id="4" type="slope">
  <properties>
   <property name="left" type="int" value="0"/>
   <property name="right" type="int" value="16"/>
  </properties>
 </tile>
 <tile id="5" type="slope">
  <properties>
   <property name="left" type="int" value="0"/>
   <property name="right" type="int" value="8"/>
  </properties>
 </tile>
 <tile id="6" type="slope">
  <properties>
   <property name="left" type="int" value="8"/>
   <property name="right" type="int" value="16"/>
  </properties>
 </tile>
 <tile id="7" type="spring"/>
 <tile id="8" type="gem">
  <properties>
   <property name="worth" type="int" value="10"/>
  </properties>
  <animation>
   <frame tileid="8" duration="120"/>
   <frame tileid="9" duration="120"/>
   <frame tileid="10" duration="120"/>
   <frame tileid="11" duration="420"/>
  </animation>
 </tile>
 <tile id="12" type="gem">
  <properties>
   <property name="worth" type="int" value="50"/>
  </properties>
  <animation>
   <frame tileid="12" duration="120"/>
   <frame tileid="13" duration="120"/>
   <frame tileid="14" duration="120"/>
   <frame tileid="15" duration="300"/>
  </animation>
 </tile>
 <tile id="16" type="solid"/>
 <tile id="17" type="solid"/>
 <tile id="18" type="solid"/>
 <tile id="19" type="solid"/>
 <tile id="20" type="solid"/>
 <tile id="21" type="solid"/>
 <tile id="23" type="hazard"/>
 <tile id="24">
  <animation>
   <frame tileid="24" duration="140"/>
   <frame tileid="25" duration="140"/>
   <frame tileid="26" duration="140"/>
   <frame tileid="27" duration="140"/>
  </animation>
 </tile>
 <tile id="28" type="flag">
  <animation>
   <frame tileid="28" duration="160"/>
   <frame tileid="29" duration="160"/>
   <frame tileid="30" duration="160"/>
   <frame tileid="31" duration="160"/>
  </animation>
 </tile>
 <tile id="40">
  <animation>
   <frame tileid="40" duration="100"/>
   <frame tileid="41" duration="100"/>
   <frame tileid="42" duration="100"/>
   <frame tileid="43" duration="100"/>
  </animation>
 </tile>
 <tile id="44" type="raised flag">
  <animation>
   <frame tileid="44" duration="100"/>
   <frame tileid="45" duration="100"/>
   <frame tileid="46" duration="100"/>
   <frame tileid="47" duration="100"/>
  </animation>
 </tile>
</tileset>
