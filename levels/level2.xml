<?xml version="1.0" encoding="utf-8"?>
<!-- Big fish: small blocks and a large ball. -->
<Level>
  <GameArea>
    <X>0</X>
    <Y>0</Y>
    <Width>240</Width>
    <Height>296</Height>
    <ImageIndex>6</ImageIndex>
    <BorderWidth>0</BorderWidth>
    <TextColor>200,248,240</TextColor>
  </GameArea>
  <Paddle>
    <YOffset>20</YOffset>
    <MoveRate>230</MoveRate>
    <MaxVelocityModifier>32.5</MaxVelocityModifier>
    <NoEffectWidth>14</NoEffectWidth>
    <ImageIndex>0</ImageIndex>
  </Paddle>
  <Ball>
    <YOffset>162</YOffset>
    <Velocity>170</Velocity>
    <ImageIndex>1</ImageIndex>
  </Ball>
  <Row>
    <X>35</X>
    <Y>26</Y>
    <XSpace>1</XSpace>
    <XWidth>16</XWidth>
    <Blocks>-1,-1,-1,0,0,1,-1,-1,-1,2</Blocks>
  </Row>
  <Row>
    <X>35</X>
    <Y>43</Y>
    <XSpace>1</XSpace>
    <XWidth>16</XWidth>
    <Blocks>-1,0,0,1,0,1,1,-1,2,2</Blocks>
  </Row>
  <Row>
    <X>35</X>
    <Y>60</Y>
    <XSpace>1</XSpace>
    <XWidth>16</XWidth>
    <Blocks>0,3,0,1,0,1,1,2,2,-1</Blocks>
  </Row>
  <Row>
    <X>35</X>
    <Y>77</Y>
    <XSpace>1</XSpace>
    <XWidth>16</XWidth>
    <Blocks>-1,0,0,1,0,1,1,-1,2,2</Blocks>
  </Row>
  <Row>
    <X>35</X>
    <Y>94</Y>
    <XSpace>1</XSpace>
    <XWidth>16</XWidth>
    <Blocks>-1,-1,-1,0,0,1,-1,-1,-1,2</Blocks>
  </Row>
  <BlockDefinition>
    <Points>20</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>2</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>20</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>3</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>30</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>4</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>25</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>5</ImageIndex>
  </BlockDefinition>
  <Image><FileName>images/paddle-wide.png</FileName></Image> <!-- 0 -->
  <Image><FileName>images/ball-pearl.png</FileName></Image> <!-- 1 -->
  <Image><FileName>images/gem-yellow.png</FileName></Image> <!-- 2 -->
  <Image><FileName>images/gem-orange.png</FileName></Image> <!-- 3 -->
  <Image><FileName>images/gem-red.png</FileName></Image> <!-- 4 -->
  <Image><FileName>images/gem-cyan.png</FileName></Image> <!-- 5 -->
  <Image><FileName>images/reef.png</FileName></Image> <!-- 6 -->
</Level>
