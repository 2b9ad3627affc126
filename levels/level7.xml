<?xml version="1.0" encoding="utf-8"?>
<!-- Sunken treasure: gold takes three hits. -->
<Level>
  <GameArea>
    <X>14</X>
    <Y>22</Y>
    <Width>212</Width>
    <Height>274</Height>
    <ImageIndex>9</ImageIndex>
    <BorderWidth>4</BorderWidth>
    <BorderColor>216,160,40</BorderColor>
    <TextColor>255,236,120</TextColor>
  </GameArea>
  <Paddle>
    <YOffset>18</YOffset>
    <MoveRate>270</MoveRate>
    <MaxVelocityModifier>42.5</MaxVelocityModifier>
    <NoEffectWidth>8</NoEffectWidth>
    <ImageIndex>0</ImageIndex>
  </Paddle>
  <Ball>
    <YOffset>160</YOffset>
    <Velocity>215</Velocity>
    <ImageIndex>1</ImageIndex>
  </Ball>
  <Row>
    <X>93</X>
    <Y>22</Y>
    <XSpace>1</XSpace>
    <XWidth>26</XWidth>
    <Blocks>0</Blocks>
  </Row>
  <Row>
    <X>79</X>
    <Y>35</Y>
    <XSpace>1</XSpace>
    <XWidth>26</XWidth>
    <Blocks>1,1</Blocks>
  </Row>
  <Row>
    <X>66</X>
    <Y>48</Y>
    <XSpace>1</XSpace>
    <XWidth>26</XWidth>
    <Blocks>2,0,2</Blocks>
  </Row>
  <Row>
    <X>52</X>
    <Y>61</Y>
    <XSpace>1</XSpace>
    <XWidth>26</XWidth>
    <Blocks>2,2,2,2</Blocks>
  </Row>
  <Row>
    <X>39</X>
    <Y>74</Y>
    <XSpace>1</XSpace>
    <XWidth>26</XWidth>
    <Blocks>3,3,0,3,3</Blocks>
  </Row>
  <Row>
    <X>25</X>
    <Y>87</Y>
    <XSpace>1</XSpace>
    <XWidth>26</XWidth>
    <Blocks>4,4,4,4,4,4</Blocks>
  </Row>
  <Row>
    <X>12</X>
    <Y>100</Y>
    <XSpace>1</XSpace>
    <XWidth>26</XWidth>
    <Blocks>5,6,-1,5,-1,6,5</Blocks>
  </Row>
  <BlockDefinition>
    <Points>100</Points>
    <HitsToDestroy>3</HitsToDestroy>
    <ImageIndex>2</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>10</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>3</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>15</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>4</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>20</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>5</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>25</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>6</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>50</Points>
    <HitsToDestroy>2</HitsToDestroy>
    <ImageIndex>7</ImageIndex>
  </BlockDefinition>
  <BlockDefinition>
    <Points>30</Points>
    <HitsToDestroy>1</HitsToDestroy>
    <ImageIndex>8</ImageIndex>
  </BlockDefinition>
  <Image><FileName>images/paddle-narrow.png</FileName></Image> <!-- 0 -->
  <Image><FileName>images/ball-pearl.png</FileName></Image> <!-- 1 -->
  <Image><FileName>images/gold.png</FileName></Image> <!-- 2 -->
  <Image><FileName>images/brick-blue.png</FileName></Image> <!-- 3 -->
  <Image><FileName>images/brick-green.png</FileName></Image> <!-- 4 -->
  <Image><FileName>images/brick-yellow.png</FileName></Image> <!-- 5 -->
  <Image><FileName>images/brick-orange.png</FileName></Image> <!-- 6 -->
  <Image><FileName>images/steel.png</FileName></Image> <!-- 7 -->
  <Image><FileName>images/brick-red.png</FileName></Image> <!-- 8 -->
  <Image><FileName>images/reef.png</FileName></Image> <!-- 9 -->
</Level>
