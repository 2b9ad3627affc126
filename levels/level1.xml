<?xml version="1.0" encoding="utf-8"?>
<!-- Sundown: a plain wall, a wide paddle and a slow ball. -->
<Level>
  <GameArea>
    <X>6</X>
    <Y>6</Y>
    <Width>228</Width>
    <Height>290</Height>
    <ImageIndex>6</ImageIndex>
    <BorderWidth>2</BorderWidth>
    <BorderColor>168,72,128</BorderColor>
    <TextColor>255,255,255</TextColor>
  </GameArea>
  <Paddle>
    <YOffset>16</YOffset>
    <MoveRate>230</MoveRate>
    <MaxVelocityModifier>30</MaxVelocityModifier>
    <NoEffectWidth>16</NoEffectWidth>
    <ImageIndex>0</ImageIndex>
  </Paddle>
  <Ball>
    <YOffset>168</YOffset>
    <Velocity>160</Velocity>
    <ImageIndex>1</ImageIndex>
  </Ball>
  <Row>
    <X>20</X>
    <Y>44</Y>
    <XSpace>1</XSpace>
    <XWidth>26</XWidth>
    <Blocks>0,0,0,0,0,0,0</Blocks>
  </Row>
  <Row>
    <X>33</X>
    <Y>57</Y>
    <XSpace>1</XSpace>
    <XWidth>26</XWidth>
    <Blocks>1,1,1,1,1,1</Blocks>
  </Row>
  <Row>
    <X>47</X>
    <Y>70</Y>
    <XSpace>1</XSpace>
    <XWidth>26</XWidth>
    <Blocks>2,2,2,2,2</Blocks>
  </Row>
  <Row>
    <X>60</X>
    <Y>83</Y>
    <XSpace>1</XSpace>
    <XWidth>26</XWidth>
    <Blocks>3,3,3,3</Blocks>
  </Row>
  <BlockDefinition>
    <Points>30</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>2</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>25</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>3</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>20</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>4</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>15</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>5</ImageIndex>
  </BlockDefinition>
  <Image><FileName>images/paddle-wide.png</FileName></Image> <!-- 0 -->
  <Image><FileName>images/ball-steel.bmp</FileName></Image> <!-- 1 -->
  <Image><FileName>images/brick-red.png</FileName></Image> <!-- 2 -->
  <Image><FileName>images/brick-orange.png</FileName></Image> <!-- 3 -->
  <Image><FileName>images/brick-yellow.png</FileName></Image> <!-- 4 -->
  <Image><FileName>images/brick-green.png</FileName></Image> <!-- 5 -->
  <Image><FileName>images/dusk.png</FileName></Image> <!-- 6 -->
</Level>
