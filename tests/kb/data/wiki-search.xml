<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
<page><title>Edda Quillfeather</title><ns>0</ns><id>15</id>
<revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor>
<text xml:space="preserve">'''Edda Quillfeather''' is a politician, and the mayor of Tarnwick.&lt;item&gt;Q900003&lt;/item&gt;
[[Category:Living people]]</text></revision></page>
<page><title>Rolf Quillfeather</title><ns>0</ns><id>16</id>
<revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor>
<text xml:space="preserve">'''Rolf Quillfeather''' is a cyclist from Oakby.
[[Category:Living people]]</text></revision></page>
<page><title>Zoë Brannock</title><ns>0</ns><id>17</id>
<revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor>
<text xml:space="preserve">'''Zoë Brannock''', nicknamed Zobo, is a singer from Tarnwick. She lives near Gannet Rock.
[[Category:Living people]]</text></revision></page>
</mediawiki>
