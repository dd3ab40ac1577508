from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("anygame", "0002_privacy_reaches_back")]

    operations = [migrations.RenameField("savedlayout", "layout", "content")]
