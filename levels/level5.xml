<?xml version="1.0" encoding="utf-8"?>
<!-- Visitor: a saucer with a steel hull. -->
<Level>
  <GameArea>
    <X>0</X>
    <Y>0</Y>
    <Width>240</Width>
    <Height>298</Height>
    <ImageIndex>9</ImageIndex>
    <BorderWidth>0</BorderWidth>
    <TextColor>232,232,255</TextColor>
  </GameArea>
  <Paddle>
    <YOffset>22</YOffset>
    <MoveRate>255</MoveRate>
    <MaxVelocityModifier>40</MaxVelocityModifier>
    <NoEffectWidth>10</NoEffectWidth>
    <ImageIndex>0</ImageIndex>
  </Paddle>
  <Ball>
    <YOffset>164</YOffset>
    <Velocity>200</Velocity>
    <ImageIndex>1</ImageIndex>
  </Ball>
  <Row>
    <X>93</X>
    <Y>30</Y>
    <XSpace>1</XSpace>
    <XWidth>26</XWidth>
    <Blocks>0,0</Blocks>
  </Row>
  <Row>
    <X>66</X>
    <Y>43</Y>
    <XSpace>1</XSpace>
    <XWidth>26</XWidth>
    <Blocks>0,1,1,0</Blocks>
  </Row>
  <Row>
    <X>39</X>
    <Y>56</Y>
    <XSpace>1</XSpace>
    <XWidth>26</XWidth>
    <Blocks>2,2,2,2,2,2</Blocks>
  </Row>
  <Row>
    <X>12</X>
    <Y>69</Y>
    <XSpace>1</XSpace>
    <XWidth>26</XWidth>
    <Blocks>3,4,3,4,4,3,4,3</Blocks>
  </Row>
  <Row>
    <X>39</X>
    <Y>82</Y>
    <XSpace>1</XSpace>
    <XWidth>26</XWidth>
    <Blocks>2,2,2,2,2,2</Blocks>
  </Row>
  <Row>
    <X>66</X>
    <Y>95</Y>
    <XSpace>1</XSpace>
    <XWidth>26</XWidth>
    <Blocks>5,-1,-1,5</Blocks>
  </Row>
  <Row>
    <X>39</X>
    <Y>108</Y>
    <XSpace>1</XSpace>
    <XWidth>26</XWidth>
    <Blocks>6,-1,-1,-1,-1,6</Blocks>
  </Row>
  <BlockDefinition>
    <Points>10</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>2</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>15</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>3</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>35</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>4</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>50</Points>
    <HitsToDestroy>2</HitsToDestroy>
    <ImageIndex>5</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>20</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>6</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>30</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>7</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>25</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>8</ImageIndex>
  </BlockDefinition>
  <Image><FileName>images/paddle-medium.png</FileName></Image> <!-- 0 -->
  <Image><FileName>images/ball-steel.bmp</FileName></Image> <!-- 1 -->
  <Image><FileName>images/brick-blue.png</FileName></Image> <!-- 2 -->
  <Image><FileName>images/brick-green.png</FileName></Image> <!-- 3 -->
  <Image><FileName>images/brick-violet.png</FileName></Image> <!-- 4 -->
  <Image><FileName>images/steel.png</FileName></Image> <!-- 5 -->
  <Image><FileName>images/brick-yellow.png</FileName></Image> <!-- 6 -->
  <Image><FileName>images/brick-red.png</FileName></Image> <!-- 7 -->
  <Image><FileName>images/brick-orange.png</FileName></Image> <!-- 8 -->
  <Image><FileName>images/orbit.png</FileName></Image> <!-- 9 -->
</Level>
