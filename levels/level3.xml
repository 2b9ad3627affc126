<?xml version="1.0" encoding="utf-8"?>
<!-- Neon: slip through a gap and let the ceiling do the work. -->
<Level>
  <GameArea>
    <X>10</X>
    <Y>10</Y>
    <Width>220</Width>
    <Height>286</Height>
    <ImageIndex>6</ImageIndex>
    <BorderWidth>2</BorderWidth>
    <BorderColor>88,216,232</BorderColor>
    <TextColor>255,255,255</TextColor>
  </GameArea>
  <Paddle>
    <YOffset>18</YOffset>
    <MoveRate>240</MoveRate>
    <MaxVelocityModifier>35</MaxVelocityModifier>
    <NoEffectWidth>12</NoEffectWidth>
    <ImageIndex>0</ImageIndex>
  </Paddle>
  <Ball>
    <YOffset>164</YOffset>
    <Velocity>180</Velocity>
    <ImageIndex>1</ImageIndex>
  </Ball>
  <Row>
    <X>10</X>
    <Y>30</Y>
    <XSpace>4</XSpace>
    <XWidth>30</XWidth>
    <Blocks>0,0,-1,-1,0,0</Blocks>
  </Row>
  <Row>
    <X>10</X>
    <Y>46</Y>
    <XSpace>4</XSpace>
    <XWidth>30</XWidth>
    <Blocks>-1,1,1,1,1,-1</Blocks>
  </Row>
  <Row>
    <X>10</X>
    <Y>62</Y>
    <XSpace>4</XSpace>
    <XWidth>30</XWidth>
    <Blocks>2,-1,2,2,-1,2</Blocks>
  </Row>
  <Row>
    <X>10</X>
    <Y>78</Y>
    <XSpace>4</XSpace>
    <XWidth>30</XWidth>
    <Blocks>2,2,-1,-1,2,2</Blocks>
  </Row>
  <Row>
    <X>10</X>
    <Y>94</Y>
    <XSpace>4</XSpace>
    <XWidth>30</XWidth>
    <Blocks>-1,3,3,3,3,-1</Blocks>
  </Row>
  <Row>
    <X>10</X>
    <Y>110</Y>
    <XSpace>4</XSpace>
    <XWidth>30</XWidth>
    <Blocks>3,-1,-1,-1,-1,3</Blocks>
  </Row>
  <BlockDefinition>
    <Points>40</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>2</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>50</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>3</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>30</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>4</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>20</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>5</ImageIndex>
  </BlockDefinition>
  <Image><FileName>images/paddle-medium.png</FileName></Image> <!-- 0 -->
  <Image><FileName>images/ball-spark.bmp</FileName></Image> <!-- 1 -->
  <Image><FileName>images/neon-pink.png</FileName></Image> <!-- 2 -->
  <Image><FileName>images/neon-yellow.png</FileName></Image> <!-- 3 -->
  <Image><FileName>images/neon-cyan.png</FileName></Image> <!-- 4 -->
  <Image><FileName>images/neon-green.png</FileName></Image> <!-- 5 -->
  <Image><FileName>images/city.png</FileName></Image> <!-- 6 -->
</Level>
