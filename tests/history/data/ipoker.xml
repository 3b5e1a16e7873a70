<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="1">
<general>
<client_version>23.9.1.10</client_version>
<mode>real</mode>
<gametype>Holdem NL 0,50€/1€</gametype>
<tablename>Larch, 5501</tablename>
<tablecurrency>EUR</tablecurrency>
<currency>SEK</currency>
<nickname>anna</nickname>
<tablesize>6</tablesize>
</general>
<game gamecode="1201">
<general>
<startdate>2023-11-12 08:16:56</startdate>
<players>
<player seat="1" name="anna" chips="1 100,50€" dealer="0" win="9,03€" bet="9€"/>
<player seat="3" name="b&amp;b" chips="80€" dealer="0" win="0€" bet="4€"/>
<player seat="5" name="away" chips="50€" dealer="0" win="0€" bet="0€"/>
<player seat="6" name="gleb" chips="60€" dealer="0" win="0€" bet="1,50€"/>
<player seat="10" name="vera" chips="90€" dealer="1" win="0€" bet="0€"/>
</players>
</general>
<round no="0">
<action no="3" player="gleb" type="2" sum="1,50€"/>
<action no="1" player="anna" type="1" sum="0,50€"/>
<action no="2" player="b&amp;b" type="2" sum="1€"/>
<action no="4" player="away" type="8" sum="0€"/>
</round>
<round no="1">
<cards type="Pocket" player="anna">S10 H10</cards>
<action no="7" player="anna" type="23" sum="4€"/>
<cards type="Pocket" player="b&amp;b">X X</cards>
<action no="8" player="b&amp;b" type="3" sum="3€"/>
<cards type="Pocket" player="gleb">X X</cards>
<action no="5" player="gleb" type="4" sum="0€"/>
<action no="9" player="gleb" type="0" sum="0€"/>
<cards type="Pocket" player="vera">X X</cards>
<action no="6" player="vera" type="0" sum="0€"/>
</round>
<round no="2">
<cards type="Flop">C2 D7 H9</cards>
<action no="11" player="b&amp;b" type="0" sum="0€"/>
<action no="10" player="anna" type="5" sum="5€"/>
</round>
</game>
</session>
<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="2">
<general>
<mode>real</mode>
<gametype>Holdem NL</gametype>
<tablename>Double Up, 5502</tablename>
<nickname>anna</nickname>
<tournamentname>Double Up</tournamentname><place>1</place><buyin>€0,40 + €0,10</buyin><totalbuyin>€0,50 <br/></totalbuyin>
</general>
<game gamecode="1202">
<general>
<startdate>07-Apr-2014 00:58:49</startdate>
<players>
<player seat="3" name="anna" chips="2.000" dealer="1" win="1.930" bet="2.000"/>
<player seat="6" name="boris" chips="1.500" dealer="0" win="1.430" bet="1.500"/>
<player seat="10" name="vera" chips="70" dealer="0" win="210" bet="70"/>
</players>
</general>
<round no="0">
<action no="1" player="boris" type="1" sum="50"/>
<action no="2" player="vera" type="2" sum="70"/>
</round>
<round no="1">
<cards type="Pocket" player="anna">SK HK</cards>
<action no="3" player="anna" type="3" sum="100"/>
<action no="5" player="anna" type="23" sum="2.000"/>
<cards type="Pocket" player="boris">DK CK</cards>
<action no="4" player="boris" type="23" sum="400"/>
<action no="6" player="boris" type="7" sum="1.100"/>
<cards type="Pocket" player="vera">SA HA</cards>
</round>
<round no="2">
<cards type="Flop" player="">C2 D7 H9</cards>
</round>
<round no="3">
<cards type="Turn" player="">S3</cards>
</round>
<round no="4">
<cards type="River" player="">DJ</cards>
</round>
</game>
</session>
