<?xml version="1.0" encoding="utf-8"?>
<!-- Rings: a gold core behind two shells. -->
<Level>
  <GameArea>
    <X>2</X>
    <Y>2</Y>
    <Width>236</Width>
    <Height>294</Height>
    <ImageIndex>7</ImageIndex>
    <BorderWidth>2</BorderWidth>
    <BorderColor>120,120,176</BorderColor>
    <TextColor>248,216,160</TextColor>
  </GameArea>
  <Paddle>
    <YOffset>12</YOffset>
    <MoveRate>300</MoveRate>
    <MaxVelocityModifier>50</MaxVelocityModifier>
    <NoEffectWidth>6</NoEffectWidth>
    <ImageIndex>0</ImageIndex>
  </Paddle>
  <Ball>
    <YOffset>158</YOffset>
    <Velocity>237.5</Velocity>
    <ImageIndex>1</ImageIndex>
  </Ball>
  <Row>
    <X>63</X>
    <Y>22</Y>
    <XSpace>2</XSpace>
    <XWidth>26</XWidth>
    <Blocks>0,1,1,0</Blocks>
  </Row>
  <Row>
    <X>35</X>
    <Y>37</Y>
    <XSpace>2</XSpace>
    <XWidth>26</XWidth>
    <Blocks>0,-1,-1,-1,-1,0</Blocks>
  </Row>
  <Row>
    <X>7</X>
    <Y>52</Y>
    <XSpace>2</XSpace>
    <XWidth>26</XWidth>
    <Blocks>2,-1,-1,3,3,-1,-1,2</Blocks>
  </Row>
  <Row>
    <X>7</X>
    <Y>67</Y>
    <XSpace>2</XSpace>
    <XWidth>26</XWidth>
    <Blocks>1,-1,3,4,4,3,-1,1</Blocks>
  </Row>
  <Row>
    <X>7</X>
    <Y>82</Y>
    <XSpace>2</XSpace>
    <XWidth>26</XWidth>
    <Blocks>2,-1,-1,3,3,-1,-1,2</Blocks>
  </Row>
  <Row>
    <X>35</X>
    <Y>97</Y>
    <XSpace>2</XSpace>
    <XWidth>26</XWidth>
    <Blocks>0,-1,-1,-1,-1,0</Blocks>
  </Row>
  <Row>
    <X>63</X>
    <Y>112</Y>
    <XSpace>2</XSpace>
    <XWidth>26</XWidth>
    <Blocks>0,1,1,0</Blocks>
  </Row>
  <BlockDefinition>
    <Points>35</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>2</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>50</Points>
    <HitsToDestroy>2</HitsToDestroy>
    <ImageIndex>3</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>10</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>4</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>25</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>5</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>100</Points>
    <HitsToDestroy>3</HitsToDestroy>
    <ImageIndex>6</ImageIndex>
  </BlockDefinition>
  <Image><FileName>images/paddle-short.png</FileName></Image> <!-- 0 -->
  <Image><FileName>images/ball-spark.bmp</FileName></Image> <!-- 1 -->
  <Image><FileName>images/brick-violet.png</FileName></Image> <!-- 2 -->
  <Image><FileName>images/steel.png</FileName></Image> <!-- 3 -->
  <Image><FileName>images/brick-blue.png</FileName></Image> <!-- 4 -->
  <Image><FileName>images/brick-orange.png</FileName></Image> <!-- 5 -->
  <Image><FileName>images/gold.png</FileName></Image> <!-- 6 -->
  <Image><FileName>images/orbit.png</FileName></Image> <!-- 7 -->
</Level>
