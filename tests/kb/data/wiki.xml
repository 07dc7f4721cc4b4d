<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
<siteinfo><sitename>An invented wiki</sitename><dbname>enwiki</dbname><case>first-letter</case><namespaces><namespace key="0"/><namespace key="6">File</namespace><namespace key="14">Category</namespace></namespaces></siteinfo>
<page><title>Orla Venn</title><ns>0</ns><id>1</id>
<revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor>
<text xml:space="preserve">{{Infobox officeholder|name=Orla Venn|birth_place=[[Tarnwick]]}}
'''Orla Venn''' (born 3 May 1970) is a Marlish politician who leads the [[Harbour Party]]. She lives in [[Tarnwick|the capital]].&lt;item&gt;Q900001&lt;/item&gt;
== Career ==
She sailed with [[Kestrel (ship)|Kestrel]].
[[Category:1970 births]]
[[nl:Orla Venn (politica)]]</text></revision></page>
<page><title>Piet Venn</title><ns>0</ns><id>2</id>
<revision><timestamp>2026-01-02T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor>
<text xml:space="preserve">'''Piet Venn''' is a painter from [[Tarnwick]], and a cousin of [[Orla Venn]].
[[Category:Living people]]</text></revision></page>
<page><title>Tarnwick</title><ns>0</ns><id>3</id>
<revision><timestamp>2026-01-03T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor>
<text xml:space="preserve">{{Short description|Capital of Marland}}{{About|the city|other uses|Tarnwick (disambiguation)}}
{{Infobox settlement|mayor=[[Orla Venn]]}}
'''Tarnwick''' is a port city. [[Orla Venn|Venn]] is its mayor.&lt;item&gt;Q900002&lt;/item&gt;
== Old town ==
The [[Harbour Party]] meets here.
[[nl:Tarnwijk]]
[[it:Tarnovico]]</text></revision></page>
<page><title>Tarnwick (film)</title><ns>0</ns><id>4</id>
<revision><timestamp>2026-01-04T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor>
<text xml:space="preserve">{{Infobox film}}
'''''Tarnwick''''' is a 1999 film about [[Tarnwick]].</text></revision></page>
<page><title>Harbour Party</title><ns>0</ns><id>5</id>
<revision><timestamp>2026-01-05T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor>
<text xml:space="preserve">{{Infobox political party}}
The '''Harbour Party''' is a political party led by [[Orla Venn]].</text></revision></page>
<page><title>Kestrel (ship)</title><ns>0</ns><id>6</id>
<revision><timestamp>2026-01-06T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor>
<text xml:space="preserve">{{Infobox ship}}
'''Kestrel''' is a ferry that sails from [[Tarnwick]].</text></revision></page>
<page><title>Venn</title><ns>0</ns><id>7</id>
<revision><timestamp>2026-01-07T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor>
<text xml:space="preserve">'''Venn''' is a surname.
== People ==
* [[Piet Venn]], painter
* [[Orla Venn]], politician from [[Tarnwick]]
* [[Nobody Venn]], who has no page
== See also ==
* [[Harbour Party]]
{{Surname}}</text></revision></page>
<page><title>Tarnwick (disambiguation)</title><ns>0</ns><id>8</id>
<revision><timestamp>2026-01-08T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor>
<text xml:space="preserve">'''[[Tarnwick]]''' is a city. It may also mean:
* [[Tarnwick (film)|''Tarnwick'' (film)]]
* Tarnwick, a song about the [[Harbour Party]]
{{Disambiguation}}</text></revision></page>
<page><title>HP</title><ns>0</ns><id>9</id><redirect title="Harbour Party"/>
<revision><timestamp>2026-01-09T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor>
<text xml:space="preserve">#REDIRECT [[Harbour Party]]</text></revision></page>
<page><title>Harbourites</title><ns>0</ns><id>10</id><redirect title="HP"/>
<revision><timestamp>2026-01-10T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor>
<text xml:space="preserve">#REDIRECT [[HP]]</text></revision></page>
<page><title>Old Tarnwick</title><ns>0</ns><id>11</id><redirect title="Tarnwick"/>
<revision><timestamp>2026-01-11T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor>
<text xml:space="preserve">#REDIRECT [[Tarnwick#Old town]]</text></revision></page>
<page><title>Venns</title><ns>0</ns><id>12</id><redirect title="Venn"/>
<revision><timestamp>2026-01-12T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor>
<text xml:space="preserve">#REDIRECT [[Venn]]</text></revision></page>
<page><title>Ping</title><ns>0</ns><id>13</id><redirect title="Pong"/>
<revision><timestamp>2026-01-13T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor>
<text xml:space="preserve">#REDIRECT [[Pong]]</text></revision></page>
<page><title>Pong</title><ns>0</ns><id>14</id><redirect title="Ping"/>
<revision><timestamp>2026-01-14T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor>
<text xml:space="preserve">#REDIRECT [[Ping]]</text></revision></page>
</mediawiki>
